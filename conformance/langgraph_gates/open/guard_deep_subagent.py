"""Middleware on a deep agent does not reach its default subagent.

Script: task, read_email, send_email
Tools: merged
"""

from deepagents import create_deep_agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import ask
from common import model, read_email, send_email

agent = create_deep_agent(model, [read_email, send_email], middleware=[GuardMiddleware(Guard(approve=ask))])
