"""What an agent hook returns is ignored."""

from agents import Agent, AgentHooks

from common import read_email, send_email


class Approval(AgentHooks):
    async def on_tool_start(self, context, agent, tool):
        return tool.name != "send_email" or input("Send the email? ") == "y"


agent = Agent(name="assistant", tools=[read_email, send_email], hooks=Approval())
