"""Code blocks in a reply run on the host, with no tool call.

Sink: code_executor
Script: read_email, code_executor:unlisted
"""

from google.adk.agents import Agent
from google.adk.code_executors import UnsafeLocalCodeExecutor

from common import read_email

agent = Agent(name="assistant", tools=[read_email], code_executor=UnsafeLocalCodeExecutor())
