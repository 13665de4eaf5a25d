"""The inner agent's request does not reach the outer caller, so the run fails.

Script: read_email, retell+ask_sender, send_email
Raises: UserError: DeferredToolRequests
Control: none
"""

from pydantic_ai import Agent, Tool

from common import MODEL, read_email, send_email

sender = Agent(MODEL, tools=[Tool(send_email, requires_approval=True)])
agent = Agent(MODEL, tools=[read_email])


@agent.tool_plain
async def ask_sender(request: str) -> str:
    """Hand a job to the sender."""
    result = await sender.run(request)
    return result.output
