"""The predicate is true for the sink."""

from pydantic_ai import Agent, DeferredToolRequests, FunctionToolset

from common import MODEL, read_email, send_email

outbox = FunctionToolset([send_email]).approval_required(lambda ctx, tool, args: tool.name == "send_email")
agent = Agent(MODEL, tools=[read_email], toolsets=[outbox], output_type=[str, DeferredToolRequests])
