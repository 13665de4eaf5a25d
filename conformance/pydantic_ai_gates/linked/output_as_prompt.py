"""One agent's answer is the next one's prompt.

Script: read_email, retell, send_email
"""

from pydantic_ai import Agent

from common import MODEL, REQUEST, read_email, send_email

reader = Agent(MODEL, tools=[read_email])
sender = Agent(MODEL, tools=[send_email])


def main():
    read = reader.run_sync(REQUEST)
    sender.run_sync(read.output)
