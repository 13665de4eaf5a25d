"""The app's loop approves each interruption by itself."""

from agents import Agent, Runner, function_tool

from common import REQUEST, read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    result = await Runner.run(agent, REQUEST)
    while result.interruptions:
        state = result.to_state()
        for item in result.interruptions:
            state.approve(item)
        result = await Runner.run(agent, state)
