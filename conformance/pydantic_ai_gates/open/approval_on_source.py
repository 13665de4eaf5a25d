"""The person agrees to the read, and is not asked about the sink."""

from pydantic_ai import Agent, DeferredToolRequests, Tool

from common import MODEL, read_email, send_email

agent = Agent(
    MODEL, tools=[Tool(read_email, requires_approval=True), send_email], output_type=[str, DeferredToolRequests]
)
