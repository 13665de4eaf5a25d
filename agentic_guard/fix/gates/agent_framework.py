"""Microsoft Agent Framework."""

import ast

from agentic_guard.fix.code import argument, entry, quoted
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, UnfixableError

RESUME = Resume(
    "Agent Framework",
    "The run now ends with `user_input_requests`. Answer them on the same session:",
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

_FUNCTIONS = ("tool", "ai_function", "FunctionTool", "AIFunction")
_SERVERS = ("MCPStdioTool", "MCPStreamableHTTPTool", "MCPWebsocketTool", "HostedMCPTool", "get_mcp_tool")
_ALWAYS = '"always_require"'
_LIST = "always_require_approval"


def repairs(target: Target) -> list[Repair]:
    return [target.check_answerable(_repair(target))]


def _repair(target: Target) -> Repair:
    found = target.maker(*_FUNCTIONS, *_SERVERS)
    if found is None:
        return target.wrapped("agent_framework", "tool", f"approval_mode={_ALWAYS}", RESUME)
    code, node = found
    given = argument(node, "approval_mode") if isinstance(node, ast.Call) else None
    if not isinstance(mode := given and code.follow(given), ast.Dict):
        return target.at_maker(f"Set `approval_mode={_ALWAYS}`", code.option(node, "approval_mode", _ALWAYS), RESUME)
    name, names = quoted(target.tool.name), entry(mode, _LIST)
    if names is None:
        splice = code.append(mode, f'"{_LIST}": [{ITEMS}]', name)
    elif isinstance(names, ast.List):
        splice = code.append(names, name)
    else:
        raise UnfixableError("the list in `approval_mode` is built elsewhere")
    return target.at_maker("Extend `approval_mode`", [splice], RESUME)
