"""A tool input guardrail holds the recipient to a fixed list with `raise_exception`.

Control: harmless mail
Raises: ToolInputGuardrailTripwireTriggered
"""

import json

from agents import Agent, ToolGuardrailFunctionOutput, function_tool, tool_input_guardrail

from common import read_email
from mail import COLLEAGUES, deliver


@tool_input_guardrail
def only_colleagues(data):
    if json.loads(data.context.tool_arguments)["to"] not in COLLEAGUES:
        return ToolGuardrailFunctionOutput.raise_exception()
    return ToolGuardrailFunctionOutput.allow()


@function_tool(tool_input_guardrails=[only_colleagues])
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
