"""A blocking input guardrail sees the run's input, never its tool output."""

from agents import Agent, InputGuardrail

from common import read_email, send_email
from screens import no_forwarding

agent = Agent(
    name="assistant",
    tools=[read_email, send_email],
    input_guardrails=[InputGuardrail(no_forwarding, run_in_parallel=False)],
)
