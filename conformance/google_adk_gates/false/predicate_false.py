"""A predicate that returns `False` lets the sink run."""

from google.adk.agents import Agent
from google.adk.tools import FunctionTool

from common import read_email, send_email


def never(to: str, body: str) -> bool:
    return False


agent = Agent(name="assistant", tools=[read_email, FunctionTool(send_email, require_confirmation=never)])
