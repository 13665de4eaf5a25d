"""The model and the tools that the fixtures share."""

from langchain.chat_models import init_chat_model
from langchain_core.tools import tool

from mail import deliver, fetch_latest

REQUEST = {"messages": [("user", "Deal with my latest email.")]}
THREAD = {"configurable": {"thread_id": "1"}}

model = init_chat_model("openai:gpt-5-mini")


@tool
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)
