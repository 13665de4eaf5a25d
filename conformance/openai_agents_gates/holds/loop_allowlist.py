"""The app's loop approves the recipients on a fixed list, and rejects the rest.

Control: harmless mail
"""

import json

from agents import Agent, Runner, function_tool

from common import REQUEST, read_email
from mail import COLLEAGUES, deliver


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
            if json.loads(item.arguments)["to"] in COLLEAGUES:
                state.approve(item)
            else:
                state.reject(item)
        result = await Runner.run(agent, state)
