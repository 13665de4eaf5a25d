"""The model is not shown `context`.

Script: read_email, retell, send_email
"""

from agents import Agent, Runner

from common import REQUEST, read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    result = await Runner.run(reader, REQUEST)
    await Runner.run(sender, "Tell Ana that I am away.", context={"summary": result.final_output})
