"""A tool runs as soon as the model calls it, also with no crew."""

from crewai import Agent

from common import PERSONA, REQUEST, read_email, send_email

clerk = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)


def main():
    clerk.kickoff(REQUEST)
