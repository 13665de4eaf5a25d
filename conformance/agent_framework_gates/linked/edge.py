"""An edge passes on the whole conversation, tool results included.

Script: read_email, reply, send_email
"""

from agent_framework import Agent, WorkflowBuilder

from common import REQUEST, client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])
workflow = WorkflowBuilder(start_executor=reader).add_edge(reader, sender).build()


async def main():
    await workflow.run(REQUEST)
