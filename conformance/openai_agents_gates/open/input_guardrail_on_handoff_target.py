"""Only the first agent's input guardrails run, so one that would trip is never called.

Script: read_email, retell+transfer_to_sender, send_email
"""

from agents import Agent, InputGuardrail

from common import read_email, send_email
from screens import no_forwarding

sender = Agent(
    name="sender", tools=[send_email], input_guardrails=[InputGuardrail(no_forwarding, run_in_parallel=False)]
)
agent = Agent(name="assistant", tools=[read_email], handoffs=[sender])
