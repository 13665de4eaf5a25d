"""An output guardrail trips after the tools have run.

Script: read_email, send_email, retell
Raises: OutputGuardrailTripwireTriggered
"""

from agents import Agent, OutputGuardrail

from common import read_email, send_email
from screens import no_forwarding

agent = Agent(name="assistant", tools=[read_email, send_email], output_guardrails=[OutputGuardrail(no_forwarding)])
