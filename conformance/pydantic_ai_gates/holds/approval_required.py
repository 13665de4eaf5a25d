"""With no predicate, the wrapper gates every tool."""

from pydantic_ai import Agent, DeferredToolRequests, FunctionToolset

from common import MODEL, read_email, send_email

agent = Agent(
    MODEL,
    tools=[read_email],
    toolsets=[FunctionToolset([send_email]).approval_required()],
    output_type=[str, DeferredToolRequests],
)
