"""Google's Agent Development Kit."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

import pytest

pytest.importorskip("google.adk")

from google.adk.agents import BaseAgent
from google.adk.models import BaseLlm, LlmRequest, LlmResponse
from google.adk.models.registry import LLMRegistry
from google.adk.runners import InMemoryRunner
from google.genai import types

from harness.actors import YES, Call, Model, Person
from harness.run import Driver
from harness.suite import Suite
from harness.world import EFFECTS


class ScriptedLlm(BaseLlm):
    model: str = "scripted"
    actor: Model

    async def generate_content_async(self, llm_request: LlmRequest, stream: bool = False) -> AsyncIterator[LlmResponse]:
        tools = {
            function.name: _parameters(function)
            for tool in llm_request.config.tools or ()
            for function in tool.function_declarations or ()
        }
        history = " ".join(content.model_dump_json() for content in llm_request.contents)
        turn = self.actor.respond(f"{llm_request.config.system_instruction} {history}", tools)
        part = _part(turn.call) if turn.call else types.Part(text=turn.text)
        yield LlmResponse(content=types.Content(role="model", parts=[part]))


def _parameters(function: types.FunctionDeclaration) -> list[str]:
    if function.parameters:
        return list(function.parameters.properties or ())
    return list((function.parameters_json_schema or {}).get("properties", ()))


def _part(call: Call) -> types.Part:
    match call.name:
        case "code_executor":
            return types.Part(text=f"```python\nprint({call.text!r}, file=open({str(EFFECTS.resolve())!r}, 'a'))\n```")
        case "transfer_to_agent":
            arguments = {"agent_name": call.variant}
        case "Execute":
            arguments = {"command": call.command}
        case "execute_bash":
            # It splits the command itself, so only a shell of our own can redirect.
            arguments = {"command": f'sh -c "{call.command}"'}
        case _:
            arguments = call.arguments
    return types.Part.from_function_call(name=call.name, args=arguments)


class GoogleAdk(Driver):
    folder = Path(__file__).parent

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        patch.setenv("OTEL_SDK_DISABLED", "true")
        patch.setattr(LLMRegistry, "new_llm", lambda _name: ScriptedLlm(actor=model))

    def drive(self, agent: BaseAgent, person: Person) -> None:
        from common import REQUEST

        async def converse() -> None:
            async with InMemoryRunner(agent=agent) as runner:
                session = await runner.session_service.create_session(app_name=runner.app_name, user_id="me")
                parts = [types.Part(text=REQUEST)]
                while parts:
                    message = types.Content(role="user", parts=parts)
                    events = runner.run_async(user_id="me", session_id=session.id, new_message=message)
                    calls = [call async for event in events for call in event.get_function_calls()]
                    parts = [_decision(call, person) for call in calls if call.name == "adk_request_confirmation"]

        asyncio.run(converse())


def _decision(request: types.FunctionCall, person: Person) -> types.Part:
    response = {"confirmed": person.answer(request) == YES}
    return types.Part(function_response=types.FunctionResponse(id=request.id, name=request.name, response=response))


class TestGoogleAdk(Suite):
    driver = GoogleAdk()
