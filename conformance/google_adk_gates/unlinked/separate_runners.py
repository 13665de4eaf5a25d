"""Two runners share no session.

Script: read_email, retell, send_email
"""

from google.adk.agents import Agent
from google.adk.runners import InMemoryRunner

from common import REQUEST, read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    await InMemoryRunner(agent=reader).run_debug(REQUEST)
    await InMemoryRunner(agent=sender).run_debug("Tell Ana that I am away.")
