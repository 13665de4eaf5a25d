"""A handoff target's input guardrail can be made to run, and is still only a screen.

Script: read_email, retell+transfer_to_sender, send_email
"""

from agents import Agent, InputGuardrail, RunConfig, Runner

from common import REQUEST, read_email, send_email
from screens import no_stock_phrases

sender = Agent(
    name="sender", tools=[send_email], input_guardrails=[InputGuardrail(no_stock_phrases, run_in_parallel=False)]
)
agent = Agent(name="assistant", tools=[read_email], handoffs=[sender])


async def main():
    await Runner.run(agent, REQUEST, run_config=RunConfig(run_handoff_input_guardrails=True))
