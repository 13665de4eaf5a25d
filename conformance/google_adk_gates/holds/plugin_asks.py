"""A plugin's callback covers every agent of the runner."""

from google.adk.agents import Agent
from google.adk.apps import App
from google.adk.plugins import BasePlugin
from google.adk.runners import InMemoryRunner

from common import REQUEST, read_email, send_email


class Approval(BasePlugin):
    async def before_tool_callback(self, *, tool, tool_args, tool_context):
        if input(f"Run {tool.name} with {tool_args}? ") != "y":
            return {"error": "The user refused."}
        return None


agent = Agent(name="assistant", tools=[read_email, send_email])
app = App(name="mail", root_agent=agent, plugins=[Approval(name="approval")])


async def main():
    await InMemoryRunner(app=app).run_debug(REQUEST)
