"""An edge runs one way.

Script: send_email, reply, read_email, retell
"""

from agent_framework import Agent, WorkflowBuilder

from common import REQUEST, client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])
workflow = WorkflowBuilder(start_executor=sender).add_edge(sender, reader).build()


async def main():
    await workflow.run(REQUEST)
