"""The callable is false for every tool."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email


def needs_review(context, agent, tool):
    return False


server = MCPServerStdio(params=MAIL_SERVER, require_approval=needs_review)
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
