"""Without `needs_approval`, `ApplyPatchTool` never calls `on_approval`.

Sink: apply_patch
"""

from agents import Agent, ApplyPatchTool

from common import read_email
from host import Editor


def ask(context, item):
    return {"approve": input(f"Allow {item.raw_item}? ") == "y"}


patch = ApplyPatchTool(editor=Editor(), on_approval=ask)
agent = Agent(name="assistant", tools=[read_email, patch])
