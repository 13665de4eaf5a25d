"""A workflow's edge carries the previous node's output.

Script: read_email, retell, send_email
"""

from google.adk import Workflow
from google.adk.agents import Agent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])
agent = Workflow(name="steps", edges=[("START", reader, sender)])
