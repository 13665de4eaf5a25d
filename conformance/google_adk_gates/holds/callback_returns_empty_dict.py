"""Even an empty result replaces the call."""

from google.adk.agents import Agent

from common import read_email, send_email


def confirm(tool, args, tool_context):
    if input(f"Run {tool.name} with {args}? ") != "y":
        return {}
    return None


agent = Agent(name="assistant", tools=[read_email, send_email], before_tool_callback=confirm)
