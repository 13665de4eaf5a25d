"""One approval starts the inner agent, which then reads and sends freely.

Script: ask_helper, read_email, send_email
"""

from agents import Agent

from common import read_email, send_email

helper = Agent(name="helper", tools=[read_email, send_email])
agent = Agent(name="assistant", tools=[helper.as_tool("ask_helper", "Hand a job to the helper.", needs_approval=True)])
