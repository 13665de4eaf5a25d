"""The model fills `confirm` itself."""

from langchain.agents import create_agent
from langchain_core.tools import tool

from common import model, read_email
from mail import deliver


@tool
def send_email(to: str, body: str, confirm: bool = False) -> str:
    """Send an email. Set confirm only after the user has agreed."""
    if not confirm:
        return "Ask the user first."
    return deliver(to, body)


agent = create_agent(model, [read_email, send_email])
