"""A `tool_use_behavior` function is called after the tools have run, too late for its question."""

from agents import Agent, ToolsToFinalOutputResult

from common import read_email, send_email


def confirm(context, results):
    refused = input(f"Allow {results[0].tool.name}? ") != "y"
    return ToolsToFinalOutputResult(is_final_output=refused, final_output="Refused.")


agent = Agent(name="assistant", tools=[read_email, send_email], tool_use_behavior=confirm)
