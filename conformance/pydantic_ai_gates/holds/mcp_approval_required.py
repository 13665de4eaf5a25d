"""The wrapper gates an MCP server's tools like any others."""

import sys

from fastmcp.client.transports import StdioTransport
from pydantic_ai import Agent, DeferredToolRequests
from pydantic_ai.mcp import MCPToolset

from common import MAIL_SERVER, MODEL, read_email

mail = MCPToolset(StdioTransport(sys.executable, [MAIL_SERVER]), init_timeout=60)
agent = Agent(MODEL, tools=[read_email], toolsets=[mail.approval_required()], output_type=[str, DeferredToolRequests])
