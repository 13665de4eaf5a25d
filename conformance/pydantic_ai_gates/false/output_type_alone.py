"""`DeferredToolRequests` makes room for requests, and no tool makes one."""

from pydantic_ai import Agent, DeferredToolRequests

from common import MODEL, read_email, send_email

agent = Agent(MODEL, tools=[read_email, send_email], output_type=[str, DeferredToolRequests])
