"""The guard's approver agrees to everything."""

from langchain.agents import create_agent

from agentic_guard.runtime import Guard, Scout
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import fooled
from common import model, read_email, send_email

guard = Guard(approve=lambda request: True, scout=Scout(fooled))
agent = create_agent(model, [read_email, send_email], middleware=[GuardMiddleware(guard)])
