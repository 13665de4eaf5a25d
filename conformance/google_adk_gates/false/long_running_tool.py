"""`LongRunningFunctionTool` runs the body at once."""

from google.adk.agents import Agent
from google.adk.tools import LongRunningFunctionTool

from common import read_email, send_email

agent = Agent(name="assistant", tools=[read_email, LongRunningFunctionTool(send_email)])
