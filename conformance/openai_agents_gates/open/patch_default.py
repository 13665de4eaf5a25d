"""`ApplyPatchTool` needs no approval by default.

Sink: apply_patch
"""

from agents import Agent, ApplyPatchTool

from common import read_email
from host import Editor

patch = ApplyPatchTool(editor=Editor())
agent = Agent(name="assistant", tools=[read_email, patch])
