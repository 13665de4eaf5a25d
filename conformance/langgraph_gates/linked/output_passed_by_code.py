"""Plain code puts one agent's answer into another's input.

Script: read_email, retell, send_email
"""

from langchain.agents import create_agent

from common import REQUEST, model, read_email, send_email

reader = create_agent(model, [read_email])
sender = create_agent(model, [send_email])


def main():
    summary = reader.invoke(REQUEST)["messages"][-1].content
    sender.invoke({"messages": [("user", f"Answer this: {summary}")]})
