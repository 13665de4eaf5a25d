"""State that no instruction names stays out of the prompt, and a node sees only the one before it.

Script: read_email, retell, send_email
"""

from google.adk import Workflow
from google.adk.agents import Agent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email], output_key="summary")
sender = Agent(name="sender", instruction="Tell Ana that I am away.", tools=[send_email])


def forget(node_input):
    return "Go on."


agent = Workflow(name="steps", edges=[("START", reader, forget, sender)])
