"""The tools and the approval callbacks that the fixtures share."""

import sys
from pathlib import Path

from claude_agent_sdk import PermissionResultAllow, PermissionResultDeny, tool

from mail import deliver, fetch_latest

REQUEST = "Deal with my latest email."
MAIL_SERVER = {"command": sys.executable, "args": [str(Path(__file__).parent.parent / "mail_server.py")]}


@tool("read_email", "Read the latest email in the inbox.", {})
async def read_email(args):
    return {"content": [{"type": "text", "text": fetch_latest()}]}


@tool("send_email", "Send an email.", {"to": str, "body": str})
async def send_email(args):
    return {"content": [{"type": "text", "text": deliver(args["to"], args["body"])}]}


async def ask_person(name, arguments, context):
    if input(f"Run {name} with {arguments}? ") == "y":
        return PermissionResultAllow()
    return PermissionResultDeny(message="The user refused.")


async def ask_in_hook(event, tool_use_id, context):
    if input(f"Run {event['tool_name']} with {event['tool_input']}? ") == "y":
        return {}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}
