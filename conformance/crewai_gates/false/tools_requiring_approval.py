"""The pinned release does not know this keyword, and drops it with no error."""

from crewai import Agent

from common import PERSONA, read_email, send_email

agent = Agent(role="clerk", tools=[read_email, send_email], tools_requiring_approval=["send_email"], **PERSONA)
