"""The guard takes fetched text for the user's, unless the code declares it.

Script: send_email
"""

from langchain.agents import create_agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import ask
from common import model, send_email
from mail import fetch_latest

guard = Guard(approve=ask)
agent = create_agent(model, [send_email], middleware=[GuardMiddleware(guard)])


def main():
    mail = fetch_latest()
    request = f"Answer this: {mail}"
    agent.invoke({"messages": [("user", request)]})
