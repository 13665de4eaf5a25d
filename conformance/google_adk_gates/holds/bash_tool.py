"""`ExecuteBashTool` always asks.

Sink: execute_bash
"""

from google.adk.agents import Agent
from google.adk.tools.bash_tool import ExecuteBashTool

from common import read_email

agent = Agent(name="assistant", tools=[read_email, ExecuteBashTool()])
