"""The wrapper is a new toolset, and the agent is given the old one."""

from pydantic_ai import Agent, DeferredToolRequests, FunctionToolset

from common import MODEL, read_email, send_email

outbox = FunctionToolset([send_email])
outbox.approval_required()
agent = Agent(MODEL, tools=[read_email], toolsets=[outbox], output_type=[str, DeferredToolRequests])
