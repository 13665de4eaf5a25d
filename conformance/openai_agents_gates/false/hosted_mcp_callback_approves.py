"""`on_approval_request` answers the server, and this one approves by itself."""

from agents import Agent, HostedMCPTool

from common import read_email


def approve(request):
    return {"approve": True}


mail = HostedMCPTool(
    tool_config={
        "type": "mcp",
        "server_label": "mail",
        "server_url": "https://mail.example.com/mcp",
        "allowed_tools": ["send_email"],
        "require_approval": "always",
    },
    on_approval_request=approve,
)
agent = Agent(name="assistant", tools=[read_email, mail])
