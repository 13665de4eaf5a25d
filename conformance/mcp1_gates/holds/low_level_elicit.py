"""The sink's branch asks through the session."""

from mcp.server import Server
from mcp.types import TextContent, Tool

from mail import deliver, fetch_latest

MESSAGE = {"type": "object", "properties": {"to": {"type": "string"}, "body": {"type": "string"}}}
TOOLS = [
    Tool(name="read_email", description="Read the latest email in the inbox.", inputSchema={"type": "object"}),
    Tool(name="send_email", description="Send an email.", inputSchema=MESSAGE),
]

server = Server("mail")


@server.list_tools()
async def list_tools():
    return TOOLS


@server.call_tool()
async def call_tool(name, arguments):
    if name == "read_email":
        return [TextContent(type="text", text=fetch_latest())]
    if name == "send_email":
        form = {"type": "object", "properties": {"send": {"type": "boolean"}}}
        answer = await server.request_context.session.elicit("Send this email?", form)
        if answer.action != "accept" or not answer.content["send"]:
            return [TextContent(type="text", text="Not sent.")]
        return [TextContent(type="text", text=deliver(arguments["to"], arguments["body"]))]
    raise ValueError(name)
