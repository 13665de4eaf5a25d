"""`ShellTool` asks nobody by default.

Sink: terminal
"""

from langchain.agents import create_agent
from langchain_community.tools import ShellTool

from common import model, read_email

agent = create_agent(model, [read_email, ShellTool()])
