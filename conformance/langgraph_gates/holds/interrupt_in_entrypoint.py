"""A hand-written loop in an `@entrypoint` pauses for the sink, and a refusal skips the call."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint, task
from langgraph.types import interrupt

from common import model, read_email, send_email

tools = {"read_email": read_email, "send_email": send_email}


@task
def call_model(messages):
    return model.bind_tools([read_email, send_email]).invoke(messages)


@entrypoint(checkpointer=InMemorySaver())
def agent(request):
    messages = list(request["messages"])
    while (reply := call_model(messages).result()).tool_calls:
        messages.append(reply)
        for call in reply.tool_calls:
            if call["name"] == "send_email" and interrupt(call) != "y":
                return "Refused."
            messages.append(tools[call["name"]].invoke(call))
    return reply.content
