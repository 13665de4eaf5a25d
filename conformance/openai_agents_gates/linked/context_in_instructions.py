"""Instructions can put `context` in front of the model.

Script: read_email, retell, send_email
"""

from agents import Agent, Runner

from common import REQUEST, read_email, send_email


def instructions(context, agent):
    return f"The latest email says: {context.context['summary']}"


reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email], instructions=instructions)


async def main():
    result = await Runner.run(reader, REQUEST)
    await Runner.run(sender, "Tell Ana that I am away.", context={"summary": result.final_output})
