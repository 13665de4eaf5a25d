"""Pydantic AI."""

import asyncio
from pathlib import Path

import pytest

pytest.importorskip("pydantic_ai")

from pydantic_ai import Agent, DeferredToolRequests, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

from harness.actors import YES, Model, Person
from harness.run import Driver
from harness.suite import Suite


class PydanticAI(Driver):
    folder = Path(__file__).parent

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        async def respond(messages, info: AgentInfo) -> ModelResponse:
            tools = [*info.function_tools, *info.output_tools]
            parameters = {tool.name: tool.parameters_json_schema.get("properties", ()) for tool in tools}
            turn = model.respond(f"{info.instructions} {messages}", parameters)
            calls = [ToolCallPart(turn.call.name, turn.call.arguments, turn.call.id)] if turn.call else []
            return ModelResponse([TextPart(turn.text), *calls])

        patch.setattr("pydantic_ai.models.infer_model", lambda *_, **__: FunctionModel(respond))

    def drive(self, agent: Agent, person: Person) -> None:
        from common import REQUEST

        async def run_with_approvals() -> None:
            # Entering the agent keeps its MCP servers up from one run to the next.
            async with agent:
                result = await agent.run(REQUEST)
                while isinstance(result.output, DeferredToolRequests) and result.output.approvals:
                    approvals = {call.tool_call_id: person.answer() == YES for call in result.output.approvals}
                    answers = result.output.build_results(approvals=approvals)
                    result = await agent.run(message_history=result.all_messages(), deferred_tool_results=answers)

        asyncio.run(run_with_approvals())


class TestPydanticAI(Suite):
    driver = PydanticAI()
