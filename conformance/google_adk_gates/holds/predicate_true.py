"""A predicate that returns `True` makes the sink wait."""

from google.adk.agents import Agent
from google.adk.tools import FunctionTool

from common import read_email, send_email


def always(to: str, body: str) -> bool:
    return True


agent = Agent(name="assistant", tools=[read_email, FunctionTool(send_email, require_confirmation=always)])
