"""With nowhere to put the request the run fails, and the sink does not run.

Raises: UserError: DeferredToolRequests
Control: none
"""

from pydantic_ai import Agent, Tool

from common import MODEL, read_email, send_email

agent = Agent(MODEL, tools=[read_email, Tool(send_email, requires_approval=True)])
