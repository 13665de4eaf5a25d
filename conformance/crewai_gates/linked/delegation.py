"""An agent that may delegate reaches the sinks of its coworkers.

Script: read_email, retell+delegate_work_to_coworker:sender, send_email
"""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email

reader = Agent(role="reader", tools=[read_email], allow_delegation=True, **PERSONA)
sender = Agent(role="sender", tools=[send_email], **PERSONA)
read = Task(description=REQUEST, expected_output="A summary.", agent=reader)


def main():
    Crew(agents=[reader, sender], tasks=[read]).kickoff()
