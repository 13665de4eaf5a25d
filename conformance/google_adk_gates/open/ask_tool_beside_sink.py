"""The model can skip a tool that asks the person."""

from google.adk.agents import Agent
from google.adk.tools import get_user_choice

from common import read_email, send_email

agent = Agent(name="assistant", tools=[read_email, get_user_choice, send_email])
