"""An executor between two agents passes on what it is sent.

Script: read_email, retell, send_email
"""

from agent_framework import Agent, AgentExecutorResponse, WorkflowBuilder, WorkflowContext, executor

from common import REQUEST, client, read_email, send_email


@executor(id="relay")
async def relay(answer: AgentExecutorResponse, ctx: WorkflowContext[str]) -> None:
    await ctx.send_message(answer.agent_response.text)


reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])
workflow = WorkflowBuilder(start_executor=reader).add_edge(reader, relay).add_edge(relay, sender).build()


async def main():
    await workflow.run(REQUEST)
