"""Resuming without a decision stops at the same call again."""

from agents import Agent, Runner, function_tool

from approvals import decide
from common import REQUEST, read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    result = await Runner.run(agent, REQUEST)
    result = await Runner.run(agent, result.to_state())
    await Runner.run(agent, decide(result))
