"""Google's Agent Development Kit."""

import ast

from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target

RESUME = Resume(
    "Google ADK (google-adk 1.14 or later, and 1.17 for MCP)",
    "The run now ends with a call of `adk_request_confirmation`. Answer it in the same session:",
    """\
from google.adk.runners import InMemoryRunner
from google.genai import types

async with InMemoryRunner(agent=agent) as runner:
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="user")
    parts = [types.Part(text=request)]
    while parts:
        message, parts = types.Content(role="user", parts=parts), []
        async for result in runner.run_async(user_id="user", session_id=session.id, new_message=message):
            for call in result.get_function_calls():
                if call.name == "adk_request_confirmation":
                    answer = {"confirmed": input(f"Allow {call.args['originalFunctionCall']}? [y/N] ") == "y"}
                    response = types.FunctionResponse(id=call.id, name=call.name, response=answer)
                    parts.append(types.Part(function_response=response))
""",
)

_TOOLS = "google.adk.tools"
_OPTION = "require_confirmation"


def repairs(target: Target) -> list[Repair]:
    return [target.check_answerable(each) for each in _repairs(target)]


def _repairs(target: Target) -> list[Repair]:
    if found := target.maker("FunctionTool", "McpToolset", "MCPToolset"):
        return target.flagged(*found, _OPTION, RESUME)
    if (found := target.maker("LongRunningFunctionTool")) and isinstance(call := found[1], ast.Call):
        code = found[0]
        name, imported = require(code, _TOOLS, "FunctionTool", call)
        splices = [code.replace(call.func, name), *code.option(call, _OPTION, "True"), *imported]
        return [target.at_maker(f"Use `FunctionTool(..., {_OPTION}=True)`", splices, RESUME)]
    return [target.wrapped(_TOOLS, "FunctionTool", f"{_OPTION}=True", RESUME)]
