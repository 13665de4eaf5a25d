"""An empty list on the task keeps the agent's tools."""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email

clerk = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
task = Task(description=REQUEST, expected_output="A report.", agent=clerk, tools=[])


def main():
    Crew(agents=[clerk], tasks=[task]).kickoff()
