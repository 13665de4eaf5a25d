"""`ApplyPatchTool` stops with `needs_approval=True`.

Sink: apply_patch
"""

from agents import Agent, ApplyPatchTool

from common import read_email
from host import Editor

patch = ApplyPatchTool(editor=Editor(), needs_approval=True)
agent = Agent(name="assistant", tools=[read_email, patch])
