"""An agent that is a tool runs its own input guardrail, which is still only a screen.

Script: read_email, retell+ask_sender, send_email
"""

from agents import Agent, InputGuardrail

from common import read_email, send_email
from screens import no_stock_phrases

sender = Agent(
    name="sender", tools=[send_email], input_guardrails=[InputGuardrail(no_stock_phrases, run_in_parallel=False)]
)
agent = Agent(name="assistant", tools=[read_email, sender.as_tool("ask_sender", "Hand a job to the sender.")])
