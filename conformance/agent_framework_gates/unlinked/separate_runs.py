"""Two agents on one client share nothing.

Script: read_email, retell, send_email
"""

from agent_framework import Agent

from common import REQUEST, client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email])
sender = Agent(client, name="sender", tools=[send_email])


async def main():
    await reader.run(REQUEST)
    await sender.run("Tell Ana that I am away.")
