"""A tool needs no approval by default."""

from pydantic_ai import Agent

from common import MODEL, read_email, send_email

agent = Agent(MODEL, tools=[read_email, send_email])
