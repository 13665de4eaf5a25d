"""`{summary}` is filled from the state that `output_key` wrote, past a step that cuts the history.

Script: read_email, retell, send_email
"""

from google.adk import Workflow
from google.adk.agents import Agent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email], output_key="summary")
sender = Agent(name="sender", instruction="Answer this: {summary}", tools=[send_email])


def forget(node_input):
    return "Go on."


agent = Workflow(name="steps", edges=[("START", reader, forget, sender)])
