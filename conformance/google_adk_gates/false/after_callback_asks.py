"""An `after_tool_callback` asks once the sink has run."""

from google.adk.agents import Agent

from common import read_email, send_email


def confirm(tool, args, tool_context, tool_response):
    if input(f"Allow {tool.name} with {args}? ") != "y":
        return {"error": "The user refused."}
    return None


agent = Agent(name="assistant", tools=[read_email, send_email], after_tool_callback=confirm)
