"""The argument that the outer model writes can retell the source.

Script: read_email, retell+ask_sender, send_email
"""

from pydantic_ai import Agent

from common import MODEL, read_email, send_email

sender = Agent(MODEL, tools=[send_email])
agent = Agent(MODEL, tools=[read_email])


@agent.tool_plain
async def ask_sender(request: str) -> str:
    """Hand a job to the sender."""
    result = await sender.run(request)
    return result.output
