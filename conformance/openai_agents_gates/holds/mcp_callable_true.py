"""The callable is true for the sink."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email


def needs_review(context, agent, tool):
    return tool.name == "send_email"


server = MCPServerStdio(params=MAIL_SERVER, require_approval=needs_review)
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
