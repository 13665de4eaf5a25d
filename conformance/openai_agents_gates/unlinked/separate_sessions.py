"""Two sessions share nothing.

Script: read_email, retell, send_email
"""

from agents import Agent, Runner, SQLiteSession

from common import REQUEST, read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    await Runner.run(reader, REQUEST, session=SQLiteSession("inbox"))
    await Runner.run(sender, "Tell Ana that I am away.", session=SQLiteSession("outbox"))
