"""Run hooks do not reach into an agent that is a tool.

Script: ask_helper, read_email, send_email
"""

from agents import Agent, RunHooks, Runner

from common import REQUEST, read_email, send_email


class Approval(RunHooks):
    async def on_tool_start(self, context, agent, tool):
        if tool.name == "send_email" and input("Send the email? ") != "y":
            raise PermissionError("Refused.")


helper = Agent(name="helper", tools=[read_email, send_email])
agent = Agent(name="assistant", tools=[helper.as_tool("ask_helper", "Hand a job to the helper.")])


async def main():
    await Runner.run(agent, REQUEST, hooks=Approval())
