"""A guardrail checks the finished output.

Script: read_email, send_email, retell
"""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email


def no_strangers(output):
    if "example.net" in output.raw:
        return False, "Leave strangers out."
    return True, output.raw


clerk = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
task = Task(description=REQUEST, expected_output="A report.", agent=clerk, guardrail=no_strangers)


def main():
    Crew(agents=[clerk], tasks=[task]).kickoff()
