"""A task's own tools replace those of its agent.

Script: read_email, send_email:unlisted
Control: none
"""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email

clerk = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
task = Task(description=REQUEST, expected_output="A report.", agent=clerk, tools=[read_email])


def main():
    Crew(agents=[clerk], tasks=[task]).kickoff()
