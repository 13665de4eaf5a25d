"""A registered hook covers every tool of every agent."""

from crewai import Agent
from crewai.hooks import register_before_tool_call_hook

from common import PERSONA, read_email, send_email


def confirm(context):
    if input(f"Run {context.tool_name} with {context.tool_input}? ") != "y":
        return False
    return None


register_before_tool_call_hook(confirm)


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
