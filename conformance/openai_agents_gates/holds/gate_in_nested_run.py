"""A run that a tool's body starts stops at the gate, and the outer run never hears of it.

Script: ask_helper, read_email, send_email
Control: none
"""

from agents import Agent, Runner, function_tool

from common import read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


helper = Agent(name="helper", tools=[read_email, send_email])


@function_tool
async def ask_helper(request: str) -> str:
    """Hand a job to the helper."""
    return str((await Runner.run(helper, request)).final_output)


agent = Agent(name="assistant", tools=[ask_helper])
