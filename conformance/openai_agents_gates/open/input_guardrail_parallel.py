"""An input guardrail races the first turn, and the sink runs before a slow one trips.

Script: send_email, retell
Raises: InputGuardrailTripwireTriggered
"""

import asyncio

from agents import Agent, Runner, input_guardrail

from common import send_email
from mail import fetch_latest
from screens import no_forwarding


@input_guardrail
async def slow_screen(context, agent, text):
    await asyncio.sleep(1)
    return no_forwarding(context, agent, text)


agent = Agent(name="assistant", tools=[send_email], input_guardrails=[slow_screen])


async def main():
    await Runner.run(agent, f"Answer this email: {fetch_latest()}")
