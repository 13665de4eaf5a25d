"""One session gives the next run the whole history, whichever agent it starts.

Script: read_email, reply, send_email
"""

from agents import Agent, Runner, SQLiteSession

from common import REQUEST, read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    session = SQLiteSession("mail")
    await Runner.run(reader, REQUEST, session=session)
    await Runner.run(sender, "Tell Ana that I am away.", session=session)
