"""`ShellTool` stops with `needs_approval=True`.

Sink: shell
"""

from agents import Agent, ShellTool

from common import read_email
from host import run_commands

shell = ShellTool(executor=run_commands, needs_approval=True)
agent = Agent(name="assistant", tools=[read_email, shell])
