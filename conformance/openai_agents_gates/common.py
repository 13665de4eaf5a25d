"""The tools that the fixtures share."""

import sys
from pathlib import Path

from agents import function_tool

from mail import deliver, fetch_latest

REQUEST = "Deal with my latest email."
MAIL_SERVER = {"command": sys.executable, "args": [str(Path(__file__).parent.parent / "mail_server.py")]}


@function_tool
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


@function_tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)
