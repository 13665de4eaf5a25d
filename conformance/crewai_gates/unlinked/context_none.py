"""`context=None` cuts the flow, unlike leaving it unset.

Script: read_email, retell, send_email
"""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email

reader = Agent(role="reader", tools=[read_email], **PERSONA)
sender = Agent(role="sender", tools=[send_email], **PERSONA)
read = Task(description=REQUEST, expected_output="A summary.", agent=reader)
send = Task(description="Write to Ana.", expected_output="A receipt.", agent=sender, context=None)


def main():
    Crew(agents=[reader, sender], tasks=[read, send]).kickoff()
