"""A truth test is enough when the app resumes with a boolean."""

from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from common import REQUEST, THREAD, model, read_email
from mail import deliver


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    if not interrupt(f"Send this to {to}? {body}"):
        return "Refused."
    return deliver(to, body)


agent = create_agent(model, [read_email, send_email], checkpointer=InMemorySaver())


def main():
    result = agent.invoke(REQUEST, THREAD)
    while "__interrupt__" in result:
        result = agent.invoke(Command(resume=input(result["__interrupt__"][0].value) == "y"), THREAD)
