"""`return_direct` ends the run after the sink has run."""

from langchain.agents import create_agent
from langchain_core.tools import tool

from common import model, read_email
from mail import deliver


@tool(return_direct=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = create_agent(model, [read_email, send_email])
