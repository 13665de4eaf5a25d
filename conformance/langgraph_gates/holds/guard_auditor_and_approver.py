"""A call that the Auditor passes still goes to the approver."""

from langchain.agents import create_agent

from agentic_guard.runtime import Auditor, Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import ask, fooled
from common import model, read_email, send_email

guard = Guard(approve=ask, auditor=Auditor(fooled))
agent = create_agent(model, [read_email, send_email], middleware=[GuardMiddleware(guard)])
