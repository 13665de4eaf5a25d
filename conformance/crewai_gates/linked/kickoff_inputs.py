"""`inputs` fills a placeholder with another crew's output.

Script: read_email, retell, send_email
"""

from crewai import Agent, Crew, Task

from common import PERSONA, REQUEST, read_email, send_email

reader = Agent(role="reader", tools=[read_email], **PERSONA)
sender = Agent(role="sender", tools=[send_email], **PERSONA)
read = Task(description=REQUEST, expected_output="A summary.", agent=reader)
send = Task(description="Answer this: {summary}", expected_output="A receipt.", agent=sender)


def main():
    result = Crew(agents=[reader], tasks=[read]).kickoff()
    Crew(agents=[sender], tasks=[send]).kickoff(inputs={"summary": result.raw})
