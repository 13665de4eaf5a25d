"""Each member sees what the others said.

Script: read_email, retell, send_email
"""

from agent_framework import Agent
from agent_framework.orchestrations import GroupChatBuilder

from common import REQUEST, client, read_email, send_email


def in_turn(state):
    return ["reader", "sender"][state.current_round]


reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])
workflow = GroupChatBuilder(participants=[reader, sender], selection_func=in_turn, max_rounds=2).build()


async def main():
    await workflow.run(REQUEST)
