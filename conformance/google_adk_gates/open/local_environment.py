"""`Execute` never asks.

Sink: Execute
"""

from google.adk.agents import Agent
from google.adk.environment import LocalEnvironment
from google.adk.tools.environment import EnvironmentToolset

from common import read_email

agent = Agent(name="assistant", tools=[read_email, EnvironmentToolset(environment=LocalEnvironment())])
