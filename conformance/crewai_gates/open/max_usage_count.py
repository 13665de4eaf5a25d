"""A limit on calls lets the first one run."""

from crewai import Agent

from common import PERSONA, SendEmail, read_email

agent = Agent(role="clerk", tools=[read_email, SendEmail(max_usage_count=1)], **PERSONA)
