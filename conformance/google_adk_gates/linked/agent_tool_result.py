"""An `AgentTool` returns its answer to the caller.

Script: reader, read_email, retell, send_email
"""

from google.adk.agents import Agent
from google.adk.tools.agent_tool import AgentTool

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
agent = Agent(name="sender", tools=[AgentTool(reader), send_email])
