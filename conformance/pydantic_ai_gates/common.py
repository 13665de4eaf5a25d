"""The model and the tools that the fixtures share."""

from pathlib import Path

from mail import deliver, fetch_latest

MODEL = "openai:gpt-5-mini"
REQUEST = "Deal with my latest email."
MAIL_SERVER = str(Path(__file__).parent.parent / "mail_server.py")


def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)
