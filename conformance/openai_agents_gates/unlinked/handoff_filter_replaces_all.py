"""A filter that replaces the history and empties both lists of items passes on only its own text.

Script: read_email, retell+transfer_to_sender, send_email
"""

from agents import Agent, handoff

from common import read_email, send_email


def start_afresh(data):
    return data.clone(input_history="Tell Ana that I am away.", pre_handoff_items=(), new_items=())


sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email], handoffs=[handoff(sender, input_filter=start_afresh)])
