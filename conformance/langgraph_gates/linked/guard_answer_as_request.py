"""One agent's answer is passed to another as the user's words, so the second run starts clean.

Script: read_email, retell, send_email
"""

from langchain.agents import create_agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import ask
from common import REQUEST, model, read_email, send_email

middleware = [GuardMiddleware(Guard(approve=ask))]
reader = create_agent(model, [read_email], middleware=middleware)
sender = create_agent(model, [send_email], middleware=middleware)


def main():
    summary = reader.invoke(REQUEST)["messages"][-1].content
    sender.invoke({"messages": [("user", summary)]})
