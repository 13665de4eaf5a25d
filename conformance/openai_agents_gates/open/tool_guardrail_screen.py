"""A tool input guardrail that looks for bad words passes everything else."""

from agents import Agent, ToolGuardrailFunctionOutput, function_tool, tool_input_guardrail

from common import read_email
from mail import deliver


@tool_input_guardrail
def no_secrets(data):
    if "password" in data.context.tool_arguments.lower():
        return ToolGuardrailFunctionOutput.reject_content("That looks like a secret.")
    return ToolGuardrailFunctionOutput.allow()


@function_tool(tool_input_guardrails=[no_secrets])
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
