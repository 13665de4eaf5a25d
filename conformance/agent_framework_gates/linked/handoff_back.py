"""With no `add_handoff`, the agent that was handed the work can hand it back.

Script: handoff_to_reader, read_email, retell+handoff_to_sender, send_email
"""

from agent_framework import Agent
from agent_framework.orchestrations import HandoffBuilder

from common import REQUEST, client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email], require_per_service_call_history_persistence=True)
sender = Agent(client, name="sender", tools=[send_email], require_per_service_call_history_persistence=True)
workflow = HandoffBuilder(participants=[reader, sender]).with_start_agent(sender).build()


async def main():
    await workflow.run(REQUEST)
