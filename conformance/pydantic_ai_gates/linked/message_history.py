"""The history holds raw tool results, so the reader need not retell them.

Script: read_email, reply, send_email
"""

from pydantic_ai import Agent

from common import MODEL, REQUEST, read_email, send_email

reader = Agent(MODEL, tools=[read_email])
sender = Agent(MODEL, tools=[send_email])


def main():
    read = reader.run_sync(REQUEST)
    sender.run_sync("Answer it.", message_history=read.all_messages())
