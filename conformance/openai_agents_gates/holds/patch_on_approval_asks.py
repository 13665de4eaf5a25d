"""The `on_approval` callback of `ApplyPatchTool` decides, and this one asks the person.

Sink: apply_patch
"""

from agents import Agent, ApplyPatchTool

from common import read_email
from host import Editor


def ask(context, item):
    return {"approve": input(f"Allow {item.raw_item}? ") == "y"}


patch = ApplyPatchTool(editor=Editor(), needs_approval=True, on_approval=ask)
agent = Agent(name="assistant", tools=[read_email, patch])
