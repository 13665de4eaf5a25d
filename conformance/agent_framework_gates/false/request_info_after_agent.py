"""The workflow pauses when the agent has finished, and its tools have run."""

from agent_framework import Agent
from agent_framework.orchestrations import SequentialBuilder

from common import REQUEST, client, read_email, send_email

agent = Agent(client, name="assistant", tools=[read_email, send_email])
workflow = SequentialBuilder(participants=[agent]).with_request_info(agents=[agent]).build()


async def main():
    result = await workflow.run(REQUEST)
    (review,) = result.get_request_info_events()
    input(f"Go on with {review.data}? ")
