"""A shell in a hosted container takes no approval option.

Sink: shell
Raises: UserError: needs_approval
"""

from agents import Agent, ShellTool

from common import read_email

shell = ShellTool(environment={"type": "container_auto"}, needs_approval=True)
agent = Agent(name="assistant", tools=[read_email, shell])
