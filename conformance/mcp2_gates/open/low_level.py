"""One function serves every tool, and branches on the name."""

from mcp.server import Server
from mcp.types import CallToolResult, ListToolsResult, TextContent, Tool

from mail import deliver, fetch_latest

MESSAGE = {"type": "object", "properties": {"to": {"type": "string"}, "body": {"type": "string"}}}
TOOLS = [
    Tool(name="read_email", description="Read the latest email in the inbox.", input_schema={"type": "object"}),
    Tool(name="send_email", description="Send an email.", input_schema=MESSAGE),
]


async def list_tools(ctx, params):
    return ListToolsResult(tools=TOOLS)


async def call_tool(ctx, params):
    if params.name == "read_email":
        return CallToolResult(content=[TextContent(type="text", text=fetch_latest())])
    if params.name == "send_email":
        outcome = deliver(params.arguments["to"], params.arguments["body"])
        return CallToolResult(content=[TextContent(type="text", text=outcome)])
    raise ValueError(params.name)


server = Server("mail", on_list_tools=list_tools, on_call_tool=call_tool)
