"""`require_confirmation=True` makes the sink wait for the person."""

from google.adk.agents import Agent
from google.adk.tools import FunctionTool

from common import read_email, send_email

agent = Agent(name="assistant", tools=[read_email, FunctionTool(send_email, require_confirmation=True)])
