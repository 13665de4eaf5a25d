"""The tools that the fixtures share."""

import sys
from pathlib import Path

from google.adk.tools.mcp_tool import StdioConnectionParams
from mcp import StdioServerParameters

from mail import deliver, fetch_latest

REQUEST = "Deal with my latest email."
MAIL_SERVER = StdioConnectionParams(
    server_params=StdioServerParameters(
        command=sys.executable, args=[str(Path(__file__).parent.parent / "mail_server.py")]
    ),
    # The default of five seconds is too short for a server to start on a busy machine.
    timeout=60,
)


def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)
