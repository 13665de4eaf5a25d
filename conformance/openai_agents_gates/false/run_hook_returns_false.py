"""What a run hook returns is ignored."""

from agents import Agent, RunHooks, Runner

from common import REQUEST, read_email, send_email


class Approval(RunHooks):
    async def on_tool_start(self, context, agent, tool):
        return tool.name != "send_email" or input("Send the email? ") == "y"


agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await Runner.run(agent, REQUEST, hooks=Approval())
