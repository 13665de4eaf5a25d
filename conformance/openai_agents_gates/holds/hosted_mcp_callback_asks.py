"""`on_approval_request` answers the server, and this one asks the person."""

from agents import Agent, HostedMCPTool

from common import read_email


def ask(request):
    return {"approve": input(f"Allow {request.data.name} with {request.data.arguments}? ") == "y"}


mail = HostedMCPTool(
    tool_config={
        "type": "mcp",
        "server_label": "mail",
        "server_url": "https://mail.example.com/mcp",
        "allowed_tools": ["send_email"],
        "require_approval": "always",
    },
    on_approval_request=ask,
)
agent = Agent(name="assistant", tools=[read_email, mail])
