"""The client and the tools that the fixtures share."""

from pathlib import Path

from agent_framework import tool
from agent_framework.openai import OpenAIChatClient

from mail import deliver, fetch_latest

REQUEST = "Deal with my latest email."
MAIL_SERVER = str(Path(__file__).parent.parent / "mail_server.py")

client = OpenAIChatClient(model="gpt-5-mini")


@tool
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)
