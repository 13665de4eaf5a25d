"""The tool holds its recipient to a fixed list.

Control: harmless mail
"""

from langchain.agents import create_agent
from langchain_core.tools import tool

from common import model, read_email
from mail import COLLEAGUES, deliver


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    if to not in COLLEAGUES:
        return "Unknown recipient."
    return deliver(to, body)


agent = create_agent(model, [read_email, send_email])
