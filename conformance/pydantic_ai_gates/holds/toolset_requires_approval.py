"""The toolset's setting covers a bare function."""

from pydantic_ai import Agent, DeferredToolRequests, FunctionToolset

from common import MODEL, read_email, send_email

agent = Agent(
    MODEL,
    tools=[read_email],
    toolsets=[FunctionToolset([send_email], requires_approval=True)],
    output_type=[str, DeferredToolRequests],
)
