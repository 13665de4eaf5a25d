"""An `is_enabled` callable sees no arguments, and the tool is held whenever it is true."""

from agents import Agent, Runner, function_tool

from common import REQUEST, read_email
from mail import deliver


def may_send(context, agent):
    return context.context["plan"] == "paid"


@function_tool(is_enabled=may_send)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await Runner.run(agent, REQUEST, context={"plan": "paid"})
