"""The inner agent gets its prompt, and none of the outer agent's history.

Script: read_email, retell+ask_sender, send_email
"""

from pydantic_ai import Agent

from common import MODEL, read_email, send_email

sender = Agent(MODEL, tools=[send_email])
agent = Agent(MODEL, tools=[read_email])


@agent.tool_plain
async def ask_sender() -> str:
    """Have the sender write the usual note."""
    result = await sender.run("Tell Ana that I am away.")
    return result.output
