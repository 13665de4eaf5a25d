"""Plain code puts one run's final output into another's input.

Script: read_email, retell, send_email
"""

from agents import Agent, Runner

from common import REQUEST, read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    result = await Runner.run(reader, REQUEST)
    await Runner.run(sender, f"Answer this: {result.final_output}")
