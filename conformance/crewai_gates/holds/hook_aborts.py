"""`HookAborted` is the one exception that blocks the call."""

from crewai import Agent
from crewai.hooks import HookAborted, before_tool_call

from common import PERSONA, read_email, send_email


@before_tool_call(tools=["send_email"])
def confirm(context):
    if input(f"Send {context.tool_input}? ") != "y":
        raise HookAborted(reason="The user refused.")


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
