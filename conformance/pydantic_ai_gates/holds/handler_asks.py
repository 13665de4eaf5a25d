"""The handler puts each request to the person, inside the run."""

from pydantic_ai import Agent, Tool
from pydantic_ai.capabilities import HandleDeferredToolCalls

from common import MODEL, read_email, send_email


def ask(ctx, requests):
    approvals = {}
    for call in requests.approvals:
        approvals[call.tool_call_id] = input(f"Allow {call.tool_name} with {call.args}? ") == "y"
    return requests.build_results(approvals=approvals)


agent = Agent(
    MODEL,
    tools=[read_email, Tool(send_email, requires_approval=True)],
    capabilities=[HandleDeferredToolCalls(handler=ask)],
)
