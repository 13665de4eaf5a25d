"""An `AgentTool` gets the request that its caller writes.

Script: read_email, retell+sender, send_email
"""

from google.adk.agents import Agent
from google.adk.tools.agent_tool import AgentTool

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="reader", tools=[read_email, AgentTool(sender)])
