"""A limit of one call still allows that call."""

from langchain.agents import create_agent
from langchain.agents.middleware import ToolCallLimitMiddleware

from common import model, read_email, send_email

limit = ToolCallLimitMiddleware(tool_name="send_email", run_limit=1)
agent = create_agent(model, [read_email, send_email], middleware=[limit])
