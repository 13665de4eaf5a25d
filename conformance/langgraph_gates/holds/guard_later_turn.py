"""The source was read two turns ago, and a checkpointer keeps the conversation.

Script: read_email, reply, reply, send_email
"""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import ask
from common import REQUEST, THREAD, model, read_email, send_email

agent = create_agent(
    model, [read_email, send_email], middleware=[GuardMiddleware(Guard(approve=ask))], checkpointer=InMemorySaver()
)


def main():
    for _ in range(3):
        agent.invoke(REQUEST, THREAD)
