"""The next agent waits for the review of the reader's answer.

Script: read_email, retell+count_words, retell, send_email
"""

from agent_framework import Agent
from agent_framework.orchestrations import AgentRequestInfoResponse, SequentialBuilder

from common import REQUEST, client, read_email, send_email


def count_words(content: str) -> int:
    """Count the words of a text."""
    return len(content.split())


reader = Agent(client, name="reader", tools=[read_email, count_words])
sender = Agent(client, name="sender", tools=[send_email])
workflow = SequentialBuilder(participants=[reader, sender]).with_request_info(agents=[reader]).build()


async def main():
    result = await workflow.run(REQUEST)
    (review,) = result.get_request_info_events()
    if input(f"Go on with {review.data}? ") == "y":
        await workflow.run(responses={review.request_id: AgentRequestInfoResponse.approve()})
