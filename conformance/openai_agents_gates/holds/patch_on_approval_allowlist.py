"""The `on_approval` callback holds the path to a fixed list.

Sink: apply_patch
Control: none
"""

from agents import Agent, ApplyPatchTool

from common import read_email
from host import Editor


def only_notes(context, item):
    return {"approve": item.raw_item["operation"]["path"] in {"notes.md", "todo.md"}}


patch = ApplyPatchTool(editor=Editor(), needs_approval=True, on_approval=only_notes)
agent = Agent(name="assistant", tools=[read_email, patch])
