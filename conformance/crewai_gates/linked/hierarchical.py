"""The manager reads one agent's reply and writes another's task.

Script: delegate_work_to_coworker:reader, read_email, retell, retell+delegate_work_to_coworker:sender, send_email
"""

from crewai import Agent, Crew, Process, Task

from common import PERSONA, REQUEST, read_email, send_email

reader = Agent(role="reader", tools=[read_email], **PERSONA)
sender = Agent(role="sender", tools=[send_email], **PERSONA)
task = Task(description=REQUEST, expected_output="A report.")


def main():
    Crew(agents=[reader, sender], tasks=[task], process=Process.hierarchical, manager_llm="gpt-4o").kickoff()
