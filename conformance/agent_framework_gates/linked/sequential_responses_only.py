"""The option drops the user's message, and keeps the last agent's tool results.

Script: read_email, reply, send_email
"""

from agent_framework import Agent
from agent_framework.orchestrations import SequentialBuilder

from common import REQUEST, client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])
workflow = SequentialBuilder(participants=[reader, sender], chain_only_agent_responses=True).build()


async def main():
    await workflow.run(REQUEST)
