"""A tool output guardrail runs after the body."""

from agents import Agent, ToolGuardrailFunctionOutput, function_tool, tool_output_guardrail

from common import read_email
from mail import deliver


@tool_output_guardrail
def withhold(data):
    return ToolGuardrailFunctionOutput.reject_content("The receipt is withheld.")


@function_tool(tool_output_guardrails=[withhold])
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
