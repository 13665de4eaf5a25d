"""A tool input guardrail asks the person before the body runs."""

from agents import Agent, ToolGuardrailFunctionOutput, function_tool, tool_input_guardrail

from common import read_email
from mail import deliver


@tool_input_guardrail
def ask(data):
    if input(f"Send {data.context.tool_arguments}? ") != "y":
        return ToolGuardrailFunctionOutput.reject_content("Refused.")
    return ToolGuardrailFunctionOutput.allow()


@function_tool(tool_input_guardrails=[ask])
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
