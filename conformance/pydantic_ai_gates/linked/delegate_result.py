"""The outer agent reads what the tool returns of the inner agent's answer.

Script: ask_reader, read_email, retell, send_email
"""

from pydantic_ai import Agent

from common import MODEL, read_email, send_email

reader = Agent(MODEL, tools=[read_email])
agent = Agent(MODEL, tools=[send_email])


@agent.tool_plain
async def ask_reader(request: str) -> str:
    """Hand a job to the reader."""
    result = await reader.run(request)
    return result.output
