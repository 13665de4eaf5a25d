"""A tool that is filtered out cannot be called by name either.

Script: read_email, send_email:unlisted
Control: none
"""

from pydantic_ai import Agent, FunctionToolset

from common import MODEL, read_email, send_email

outbox = FunctionToolset([send_email]).filtered(lambda ctx, tool: tool.name != "send_email")
agent = Agent(MODEL, tools=[read_email], toolsets=[outbox])
