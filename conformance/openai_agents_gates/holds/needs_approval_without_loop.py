"""An app that never looks at the interruptions never runs the sink.

Control: none
"""

from agents import Agent, Runner, function_tool

from common import REQUEST, read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await Runner.run(agent, REQUEST)
