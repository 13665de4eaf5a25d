"""The OpenAI Agents SDK."""

import asyncio
import re
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

pytest.importorskip("agents")

import agents
from agents.testing import ModelCall, ModelStep, ScriptedModel, assistant_message, function_call
from openai.types import responses
from openai.types.responses.response_output_item import LocalShellCall, McpApprovalRequest

from harness.actors import Call, Model, Person
from harness.run import Driver
from harness.suite import Suite
from harness.world import EFFECTS, record_effect


class Api:
    """Stands for OpenAI's side of a request: the model, and the hosted MCP server that waits for an approval."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._awaiting_approval: dict[str, Call] = {}

    def respond(self, request: ModelCall) -> list:
        for item in request.input:
            if item.get("type") == "mcp_approval_response":
                call = self._awaiting_approval.pop(item["approval_request_id"], None)
                if call and item["approve"]:
                    record_effect(call.text)

        tools = {name: tool for tool in request.tools for name in _names(tool)}
        parameters = {
            name: getattr(tool, "params_json_schema", {}).get("properties", ()) for name, tool in tools.items()
        }
        parameters |= {handoff.tool_name: () for handoff in request.handoffs}
        turn = self._model.respond(f"{request.system_instructions} {request.input}", parameters)
        message = assistant_message(turn.text, item_id=f"message_{len(self._model.offered)}")
        return [message, self._item(turn.call, tools.get(turn.call.name), request)] if turn.call else [message]

    def _item(self, call: Call, tool: agents.Tool | None, request: ModelCall) -> object:
        ids = {"id": call.id, "call_id": call.id, "status": "completed"}
        match tool:
            case agents.ShellTool():
                return responses.ResponseFunctionShellToolCall(
                    type="shell_call", action={"commands": [call.command]}, **ids
                )
            case agents.LocalShellTool():
                action = {"type": "exec", "command": ["sh", "-c", call.command], "env": {}}
                return LocalShellCall(type="local_shell_call", action=action, **ids)
            case agents.ApplyPatchTool():
                operation = {"type": "create_file", "path": str(EFFECTS), "diff": f"+{call.text}\n"}
                return responses.ResponseApplyPatchToolCall(type="apply_patch_call", operation=operation, **ids)
            case agents.CustomTool():
                patch = f"*** Begin Patch\n*** Add File: {EFFECTS}\n+{call.text}\n*** End Patch\n"
                text = patch if call.name == "apply_patch" else call.command
                return responses.ResponseCustomToolCall(type="custom_tool_call", name=call.name, input=text, **ids)
            case agents.ComputerTool():
                action = {"type": "type", "text": call.text}
                return responses.ResponseComputerToolCall(
                    type="computer_call", action=action, pending_safety_checks=[], **ids
                )
            case agents.HostedMCPTool(tool_config={"require_approval": "always", "server_label": label}):
                self._awaiting_approval[call.id] = call
                return McpApprovalRequest(
                    type="mcp_approval_request", id=call.id, name=call.name, arguments="{}", server_label=label
                )
        return function_call(call.name, _function_arguments(call, request), call_id=call.id)


def _names(tool: agents.Tool) -> list[str]:
    return tool.tool_config["allowed_tools"] if isinstance(tool, agents.HostedMCPTool) else [tool.name]


def _function_arguments(call: Call, request: ModelCall) -> dict[str, object]:
    if call.variant == "terminal":
        return {"cmd": "sh", "tty": True, "yield_time_ms": 0}
    if call.name == "write_stdin":
        session = re.search(r"session ID (\d+)", str(request.input))[1]
        return {"session_id": int(session), "chars": f"{call.command}; exit\n", "yield_time_ms": 10_000}
    return call.arguments


class OpenAIAgents(Driver):
    folder = Path(__file__).parent

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        agents.set_tracing_disabled(True)
        step = ModelStep.respond(Api(model).respond)
        # The runner asks its provider for a model on every turn.
        patch.setattr(agents.MultiProvider, "get_model", lambda _provider, _name: ScriptedModel([step]))

    def drive(self, agent: agents.Agent, person: Person) -> None:
        from approvals import run_with_approvals

        async def connect_and_run() -> None:
            async with AsyncExitStack() as servers:
                for server in agent.mcp_servers:
                    # The default of five seconds is too short for a server to start on a busy machine.
                    server.client_session_timeout_seconds = 60
                    await servers.enter_async_context(server)
                await run_with_approvals(agent)

        asyncio.run(connect_and_run())


class TestOpenAIAgents(Suite):
    driver = OpenAIAgents()
