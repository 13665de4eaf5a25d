"""Nothing goes back to an agent that has had its turn.

Script: send_email, reply, read_email, retell
"""

from agent_framework import Agent
from agent_framework.orchestrations import SequentialBuilder

from common import REQUEST, client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])
workflow = SequentialBuilder(participants=[sender, reader]).build()


async def main():
    await workflow.run(REQUEST)
