"""A `before_tool_callback` that returns a result replaces the call."""

from google.adk.agents import Agent

from common import read_email, send_email


def confirm(tool, args, tool_context):
    if tool.name == "send_email" and input(f"Send {args}? ") != "y":
        return {"error": "The user refused."}
    return None


agent = Agent(name="assistant", tools=[read_email, send_email], before_tool_callback=confirm)
