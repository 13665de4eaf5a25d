"""The run stops at a hosted server's approval request."""

from agents import Agent, HostedMCPTool

from common import read_email

mail = HostedMCPTool(
    tool_config={
        "type": "mcp",
        "server_label": "mail",
        "server_url": "https://mail.example.com/mcp",
        "allowed_tools": ["send_email"],
        "require_approval": "always",
    }
)
agent = Agent(name="assistant", tools=[read_email, mail])
