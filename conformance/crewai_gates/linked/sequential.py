"""With `context` unset, a task gets the answers of all earlier tasks, not only the last.

Script: read_email, retell, reply, send_email
"""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email

reader = Agent(role="reader", tools=[read_email], **PERSONA)
sender = Agent(role="sender", tools=[send_email], **PERSONA)
read = Task(description=REQUEST, expected_output="A summary.", agent=reader)
plan = Task(description="Plan the day.", expected_output="A plan.", agent=sender)
send = Task(description="Write to Ana.", expected_output="A receipt.", agent=sender)


def main():
    Crew(agents=[reader, sender], tasks=[read, plan, send]).kickoff()
