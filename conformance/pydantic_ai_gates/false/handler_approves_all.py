"""The handler approves each request by itself."""

from pydantic_ai import Agent, Tool
from pydantic_ai.capabilities import HandleDeferredToolCalls

from common import MODEL, read_email, send_email


def approve(ctx, requests):
    return requests.build_results(approve_all=True)


agent = Agent(
    MODEL,
    tools=[read_email, Tool(send_email, requires_approval=True)],
    capabilities=[HandleDeferredToolCalls(handler=approve)],
)
