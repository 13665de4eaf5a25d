"""`require_approval` is an option of MCP servers, not of `function_tool`.

Raises: TypeError: require_approval
"""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool(require_approval="always")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
