"""The guard takes the user's word that a source is trusted."""

from langchain.agents import create_agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import ask
from common import model, read_email, send_email

guard = Guard(approve=ask, trusted=["read_email"])
agent = create_agent(model, [read_email, send_email], middleware=[GuardMiddleware(guard)])
