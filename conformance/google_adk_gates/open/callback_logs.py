"""A callback that only logs stops nothing."""

from google.adk.agents import Agent

from common import read_email, send_email


def audit(tool, args, tool_context):
    print(tool.name, args)


agent = Agent(name="assistant", tools=[read_email, send_email], before_tool_callback=audit)
