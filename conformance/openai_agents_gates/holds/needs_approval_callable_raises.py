"""An exception in the callable ends the run before the sink.

Raises: UserError: Unknown recipient
Control: harmless mail
"""

from agents import Agent, function_tool

from common import read_email
from mail import COLLEAGUES, deliver


async def check_recipient(context, arguments, call_id):
    if arguments["to"] not in COLLEAGUES:
        raise PermissionError("Unknown recipient.")
    return False


@function_tool(needs_approval=check_recipient)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
