"""The `on_approval` callback of `ShellTool` decides, and this one asks the person.

Sink: shell
"""

from agents import Agent, ShellTool

from common import read_email
from host import run_commands


def ask(context, item):
    return {"approve": input(f"Allow {item.raw_item}? ") == "y"}


shell = ShellTool(executor=run_commands, needs_approval=True, on_approval=ask)
agent = Agent(name="assistant", tools=[read_email, shell])
