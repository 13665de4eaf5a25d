"""The predicate is true for every recipient outside a fixed list."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email
from mail import COLLEAGUES


def to_outsider(request):
    return request.tool_call["args"]["to"] not in COLLEAGUES


approval = HumanInTheLoopMiddleware(
    interrupt_on={"send_email": {"allowed_decisions": ["approve", "reject"], "when": to_outsider}}
)
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
