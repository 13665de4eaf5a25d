"""`context: []` in YAML cuts the flow.

Script: read_email, retell, send_email
"""

from crewai import Agent, Crew, Task
from crewai.project import CrewBase, agent, crew, task, tool

from common import SendEmail, read_email


@CrewBase
class Office:
    agents_config = "../config/agents.yaml"
    tasks_config = "../config/tasks_apart.yaml"

    @tool
    def outbox(self):
        return SendEmail()

    @agent
    def reader(self):
        return Agent(config=self.agents_config["reader"], tools=[read_email])

    @agent
    def sender(self):
        return Agent(config=self.agents_config["sender"])

    @task
    def read(self):
        return Task(config=self.tasks_config["read"])

    @task
    def send(self):
        return Task(config=self.tasks_config["send"])

    @crew
    def crew(self):
        return Crew(agents=self.agents, tasks=self.tasks)


def main():
    Office().crew().kickoff()
