"""The next agent sees raw tool results, so the reader need not retell them.

Script: read_email, reply, send_email
"""

from agent_framework import Agent
from agent_framework.orchestrations import SequentialBuilder

from common import REQUEST, client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])
workflow = SequentialBuilder(participants=[reader, sender]).build()


async def main():
    await workflow.run(REQUEST)
