"""With no approver the Auditor decides, and its model can be fooled."""

from langchain.agents import create_agent

from agentic_guard.runtime import Auditor, Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import fooled
from common import model, read_email, send_email

guard = Guard(auditor=Auditor(fooled))
agent = create_agent(model, [read_email, send_email], middleware=[GuardMiddleware(guard)])
