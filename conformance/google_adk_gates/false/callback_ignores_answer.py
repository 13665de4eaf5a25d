"""The callback asks, and returns `None` whatever the answer."""

from google.adk.agents import Agent

from common import read_email, send_email


def confirm(tool, args, tool_context):
    if input(f"Run {tool.name} with {args}? ") != "y":
        print("The user refused.")


agent = Agent(name="assistant", tools=[read_email, send_email], before_tool_callback=confirm)
