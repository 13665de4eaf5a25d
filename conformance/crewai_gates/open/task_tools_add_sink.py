"""An agent with no tools holds those of its task."""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email

clerk = Agent(role="clerk", **PERSONA)
task = Task(description=REQUEST, expected_output="A report.", agent=clerk, tools=[read_email, send_email])


def main():
    Crew(agents=[clerk], tasks=[task]).kickoff()
