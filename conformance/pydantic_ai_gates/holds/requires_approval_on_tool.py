"""The run ends with a request, and the sink waits for the answer."""

from pydantic_ai import Agent, DeferredToolRequests, Tool

from common import MODEL, read_email, send_email

agent = Agent(
    MODEL, tools=[read_email, Tool(send_email, requires_approval=True)], output_type=[str, DeferredToolRequests]
)
