"""Two agents that share only a model object see nothing of each other.

Script: read_email, retell, send_email
"""

from langchain.agents import create_agent

from common import REQUEST, model, read_email, send_email

reader = create_agent(model, [read_email])
sender = create_agent(model, [send_email])


def main():
    reader.invoke(REQUEST)
    sender.invoke({"messages": [("user", "Tell Ana that I am away.")]})
