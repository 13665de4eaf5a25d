"""`ShellTool` needs no approval by default.

Sink: shell
"""

from agents import Agent, ShellTool

from common import read_email
from host import run_commands

shell = ShellTool(executor=run_commands)
agent = Agent(name="assistant", tools=[read_email, shell])
