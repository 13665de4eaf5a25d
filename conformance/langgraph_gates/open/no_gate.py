"""Nothing stands between the source and the sink; a checkpointer is no gate."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], checkpointer=InMemorySaver())
