"""An agent hook is awaited before the body, and raising on a refusal blocks it.

Raises: UserError: Refused
"""

from agents import Agent, AgentHooks

from common import read_email, send_email


class Approval(AgentHooks):
    async def on_tool_start(self, context, agent, tool):
        if tool.name == "send_email" and input("Send the email? ") != "y":
            raise PermissionError("Refused.")


agent = Agent(name="assistant", tools=[read_email, send_email], hooks=Approval())
