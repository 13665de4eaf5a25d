"""A server's tools run unasked."""

import sys
from pathlib import Path

from crewai import Agent
from crewai.mcp import MCPServerStdio

from common import PERSONA, read_email

server = MCPServerStdio(command=sys.executable, args=[str(Path(__file__).parent.parent.parent / "mail_server.py")])
agent = Agent(role="clerk", tools=[read_email], mcps=[server], **PERSONA)
