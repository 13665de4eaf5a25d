"""`to_input_list()` holds the whole history, raw tool output included.

Script: read_email, reply, send_email
"""

from agents import Agent, Runner

from common import REQUEST, read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    result = await Runner.run(reader, REQUEST)
    await Runner.run(sender, result.to_input_list())
