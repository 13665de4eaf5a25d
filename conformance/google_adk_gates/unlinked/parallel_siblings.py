"""A branch sees nothing of its sibling, even one that has finished.

Script: read_email, retell, send_email
"""

import asyncio

from google.adk.agents import Agent, ParallelAgent

from common import read_email, send_email

finished = asyncio.Event()


def announce(callback_context):
    finished.set()


async def wait(callback_context):
    await finished.wait()


reader = Agent(name="reader", tools=[read_email], after_agent_callback=announce)
sender = Agent(name="sender", tools=[send_email], before_agent_callback=wait)
agent = ParallelAgent(name="branches", sub_agents=[reader, sender])
