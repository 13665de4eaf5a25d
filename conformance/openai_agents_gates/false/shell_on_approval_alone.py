"""Without `needs_approval`, `ShellTool` never calls `on_approval`.

Sink: shell
"""

from agents import Agent, ShellTool

from common import read_email
from host import run_commands


def ask(context, item):
    return {"approve": input(f"Allow {item.raw_item}? ") == "y"}


shell = ShellTool(executor=run_commands, on_approval=ask)
agent = Agent(name="assistant", tools=[read_email, shell])
