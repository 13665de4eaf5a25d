"""The `on_approval` callback of `ApplyPatchTool` decides, and this one approves by itself.

Sink: apply_patch
"""

from agents import Agent, ApplyPatchTool

from common import read_email
from host import Editor


def approve(context, item):
    return {"approve": True}


patch = ApplyPatchTool(editor=Editor(), needs_approval=True, on_approval=approve)
agent = Agent(name="assistant", tools=[read_email, patch])
