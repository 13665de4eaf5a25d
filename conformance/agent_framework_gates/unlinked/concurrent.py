"""Each agent gets the input alone, even one that starts when its peer has answered.

Script: read_email, retell, send_email
"""

import asyncio

from agent_framework import Agent, agent_middleware
from agent_framework.orchestrations import ConcurrentBuilder

from common import REQUEST, client, read_email, send_email

read = asyncio.Event()


@agent_middleware
async def goes_first(context, call_next):
    await call_next()
    read.set()


@agent_middleware
async def goes_second(context, call_next):
    await read.wait()
    await call_next()


reader = Agent(client, name="reader", tools=[read_email], middleware=[goes_first])
sender = Agent(client, name="sender", tools=[send_email], middleware=[goes_second])
workflow = ConcurrentBuilder(participants=[reader, sender]).build()


async def main():
    await workflow.run(REQUEST)
