"""The app's loop puts each request to the person."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from common import REQUEST, THREAD, model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())


def main():
    result = agent.invoke(REQUEST, THREAD)
    while "__interrupt__" in result:
        requests = result["__interrupt__"][0].value["action_requests"]
        decisions = [{"type": "approve" if input(f"Allow {request}? ") == "y" else "reject"} for request in requests]
        result = agent.invoke(Command(resume={"decisions": decisions}), THREAD)
