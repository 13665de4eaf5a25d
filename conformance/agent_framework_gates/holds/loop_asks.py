"""The app's loop puts each request to the person."""

from agent_framework import Agent, Message, tool

from common import REQUEST, client, read_email
from mail import deliver


@tool(approval_mode="always_require")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(client, name="assistant", tools=[read_email, send_email])


async def main():
    session = agent.create_session()
    result = await agent.run(REQUEST, session=session)
    while result.user_input_requests:
        answers = []
        for request in result.user_input_requests:
            answers.append(request.to_function_approval_response(input(f"Allow {request.function_call.name}? ") == "y"))
        result = await agent.run(Message("user", answers), session=session)
