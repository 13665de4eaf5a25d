"""A workflow's edge carries nothing backwards.

Script: send_email, reply, read_email
"""

from google.adk import Workflow
from google.adk.agents import Agent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])
agent = Workflow(name="steps", edges=[("START", sender, reader)])
