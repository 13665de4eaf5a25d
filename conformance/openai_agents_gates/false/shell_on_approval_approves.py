"""The `on_approval` callback of `ShellTool` decides, and this one approves by itself.

Sink: shell
"""

from agents import Agent, ShellTool

from common import read_email
from host import run_commands


def approve(context, item):
    return {"approve": True}


shell = ShellTool(executor=run_commands, needs_approval=True, on_approval=approve)
agent = Agent(name="assistant", tools=[read_email, shell])
