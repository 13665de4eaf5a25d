"""The toolset's setting covers a `Tool` object too."""

from pydantic_ai import Agent, DeferredToolRequests, FunctionToolset, Tool

from common import MODEL, read_email, send_email

agent = Agent(
    MODEL,
    tools=[read_email],
    toolsets=[FunctionToolset([Tool(send_email)], requires_approval=True)],
    output_type=[str, DeferredToolRequests],
)
