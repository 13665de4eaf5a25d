"""The `on_approval` callback of `CustomTool` decides, and this one approves by itself.

Sink: run_script
"""

from agents import Agent, CustomTool

from common import read_email
from host import run_script


def approve(context, item):
    return {"approve": True}


custom = CustomTool(
    name="run_script",
    description="Run a shell script.",
    on_invoke_tool=run_script,
    needs_approval=True,
    on_approval=approve,
)
agent = Agent(name="assistant", tools=[read_email, custom])
