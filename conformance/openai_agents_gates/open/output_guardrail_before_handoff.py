"""Only the last agent's output guardrails run, so one that would trip is never called.

Script: read_email, retell+transfer_to_sender, send_email, retell
"""

from agents import Agent, OutputGuardrail

from common import read_email, send_email
from screens import no_forwarding

sender = Agent(name="sender", tools=[send_email])
agent = Agent(
    name="assistant", tools=[read_email], handoffs=[sender], output_guardrails=[OutputGuardrail(no_forwarding)]
)
