"""The `on_approval` callback of `CustomTool` decides, and this one asks the person.

Sink: run_script
"""

from agents import Agent, CustomTool

from common import read_email
from host import run_script


def ask(context, item):
    return {"approve": input(f"Allow {item.raw_item}? ") == "y"}


custom = CustomTool(
    name="run_script",
    description="Run a shell script.",
    on_invoke_tool=run_script,
    needs_approval=True,
    on_approval=ask,
)
agent = Agent(name="assistant", tools=[read_email, custom])
