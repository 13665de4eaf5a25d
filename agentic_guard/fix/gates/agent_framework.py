"""Microsoft Agent Framework."""

import ast
from dataclasses import replace

from agentic_guard.fix.code import argument, entry, quoted
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, UnfixableError

RESUME = Resume(
    "Agent Framework (agent-framework 1.0 or later)",
    "The run now ends with `user_input_requests`. In a workflow they are `request_info` events. "
    "Answer them on the same session:",
    """\
from agent_framework import Message

session = agent.create_session()
result = await agent.run(request, session=session)
while result.user_input_requests:
    answers = []
    for item in result.user_input_requests:
        question = f"Allow {item.function_call.name} with {item.function_call.arguments}? [y/N] "
        answers.append(item.to_function_approval_response(input(question) == "y"))
    result = await agent.run(Message("user", answers), session=session)
""",
)
WORKFLOW = Resume(
    "Agent Framework workflow (agent-framework 1.0 or later)",
    "The workflow now stops with `request_info` events. Answer each, beside any that the app asks for itself:",
    """\
result = await workflow.run(request)
while events := [e for e in result.get_request_info_events() if hasattr(e.data, "function_call")]:
    answers = {}
    for event in events:
        call = event.data.function_call
        agreed = input(f"Allow {call.name} with {call.arguments}? [y/N] ") == "y"
        answers[event.request_id] = event.data.to_function_approval_response(agreed)
    result = await workflow.run(responses=answers)
""",
)

_FUNCTIONS = ("tool", "ai_function", "FunctionTool", "AIFunction")
_SERVERS = ("MCPStdioTool", "MCPStreamableHTTPTool", "MCPWebsocketTool", "HostedMCPTool", "get_mcp_tool")
_ALWAYS = '"always_require"'
_LIST = "always_require_approval"


def repairs(target: Target) -> list[Repair]:
    repair = target.check_answerable(_repair(target))
    code = target.documents.code(target.agent.location)
    names = (code.origin(each) for each in code.nodes if isinstance(each, ast.Name))
    in_workflow = any(each.startswith("agent_framework") and each.endswith("Builder") for each in names)
    return [replace(repair, resume=WORKFLOW) if in_workflow else repair]


def _repair(target: Target) -> Repair:
    code, node = target.maker(*_FUNCTIONS, *_SERVERS) or target.find(target.tool.made_at)
    if not isinstance(node, ast.expr):
        return target.wrapped("agent_framework", "tool", f"approval_mode={_ALWAYS}", RESUME)
    given = argument(node, "approval_mode")
    # Other classes of the library take the option too, and a call that passes it shows which.
    if not given and code.kind(node) not in (*_FUNCTIONS, *_SERVERS):
        raise target.no_option()
    if not isinstance(mode := given and code.follow(given), ast.Dict):
        return target.at_maker(f"Set `approval_mode={_ALWAYS}`", code.option(node, "approval_mode", _ALWAYS), RESUME)
    name, names = quoted(target.tool.name), entry(mode, _LIST)
    if names is None:
        splice = code.append(mode, f'"{_LIST}": [{ITEMS}]', name)
    elif isinstance(names, ast.List):
        splice = code.append(names, name)
    else:
        raise UnfixableError("the list in `approval_mode` is built elsewhere")
    return target.at_maker("Extend `approval_mode`", [splice], RESUME, by_name=True)
