"""A tool with no function goes back to the caller, whose code asks."""

from agent_framework import Agent, FunctionTool
from pydantic import BaseModel

from common import REQUEST, client, read_email
from mail import deliver


class Email(BaseModel):
    to: str
    body: str


outbox = FunctionTool(name="send_email", description="Send an email.", func=None, input_model=Email)
agent = Agent(client, name="assistant", tools=[read_email, outbox])


async def main():
    result = await agent.run(REQUEST)
    for content in result.messages[-1].contents:
        if content.type == "function_call" and input(f"Send {content.arguments}? ") == "y":
            deliver(**content.parse_arguments())
