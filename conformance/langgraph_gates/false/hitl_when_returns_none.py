"""The predicate returns nothing, which lets the sink run."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email


def log_request(request):
    print("Needs review:", request.tool_call)


approval = HumanInTheLoopMiddleware(
    interrupt_on={"send_email": {"allowed_decisions": ["approve", "reject"], "when": log_request}}
)
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
