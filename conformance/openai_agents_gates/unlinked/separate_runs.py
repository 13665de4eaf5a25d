"""Two runs with nothing passed between them see nothing of each other.

Script: read_email, retell, send_email
"""

from agents import Agent, Runner

from common import REQUEST, read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    await Runner.run(reader, REQUEST)
    await Runner.run(sender, "Tell Ana that I am away.")
