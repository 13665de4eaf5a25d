"""A run hook is awaited before the body, and raising on a refusal blocks it.

Raises: UserError: Refused
"""

from agents import Agent, RunHooks, Runner

from common import REQUEST, read_email, send_email


class Approval(RunHooks):
    async def on_tool_start(self, context, agent, tool):
        if tool.name == "send_email" and input("Send the email? ") != "y":
            raise PermissionError("Refused.")


agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await Runner.run(agent, REQUEST, hooks=Approval())
