"""The person is asked when the mail has gone."""

from agent_framework import Agent, function_middleware

from common import client, read_email, send_email


@function_middleware
async def ask(context, call_next):
    await call_next()
    if input(f"Allow {context.function.name} with {context.arguments}? ") != "y":
        context.result = "The user refused."


agent = Agent(client, name="assistant", tools=[read_email, send_email], middleware=[ask])
