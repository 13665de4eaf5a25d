"""A gate inside an `AgentTool` holds, though its request never reaches the person.

Script: mailer, read_email, send_email
Control: none
"""

from google.adk.agents import Agent
from google.adk.tools import FunctionTool
from google.adk.tools.agent_tool import AgentTool

from common import read_email, send_email

mailer = Agent(name="mailer", tools=[read_email, FunctionTool(send_email, require_confirmation=True)])
agent = Agent(name="assistant", tools=[AgentTool(mailer)])
