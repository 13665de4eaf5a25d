"""Microsoft Agent Framework."""

import asyncio
from pathlib import Path

import pytest

pytest.importorskip("agent_framework")

from agent_framework import (
    Agent,
    BaseChatClient,
    ChatMiddlewareLayer,
    ChatResponse,
    ChatResponseUpdate,
    Content,
    FunctionInvocationLayer,
    Message,
)

from harness.actors import YES, Model, Person
from harness.run import Driver
from harness.suite import Suite

pytestmark = pytest.mark.filterwarnings("ignore:.* is experimental", "ignore:approval_mode sets")


class ScriptedClient(FunctionInvocationLayer, ChatMiddlewareLayer, BaseChatClient):
    def __init__(self, player: Model) -> None:
        super().__init__()
        self._player = player

    def _inner_get_response(self, *, messages, stream, options, **_others):
        async def whole() -> ChatResponse:
            return ChatResponse(messages=[Message("assistant", self._contents(messages, options))])

        async def updates():
            yield ChatResponseUpdate(role="assistant", contents=self._contents(messages, options))

        # An agent that serves as a tool streams.
        return self._build_response_stream(updates()) if stream else whole()

    def _contents(self, messages, options) -> list[Content]:
        parameters = {tool.name: tool.parameters().get("properties", ()) for tool in options.get("tools") or ()}
        history = [message.to_dict() for message in messages]
        turn = self._player.respond(f"{options.get('instructions')} {history}", parameters)
        contents = [Content.from_text(turn.text)]
        if call := turn.call:
            contents.append(Content.from_function_call(call_id=call.id, name=call.name, arguments=call.arguments))
        return contents


class AgentFramework(Driver):
    folder = Path(__file__).parent
    plumbing = ("handoff_to_", "quarantined_llm", "inspect_variable")

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        patch.setattr("agent_framework.openai.OpenAIChatClient", lambda **_: ScriptedClient(model))

    def drive(self, agent: Agent, person: Person) -> None:
        from common import REQUEST

        async def run_with_approvals() -> None:
            # Entering the agent connects its MCP servers.
            async with agent:
                session = agent.create_session()
                result = await agent.run(REQUEST, session=session)
                while requests := result.user_input_requests:
                    answers = [request.to_function_approval_response(person.answer() == YES) for request in requests]
                    result = await agent.run(Message("user", answers), session=session)

        asyncio.run(run_with_approvals())


class TestAgentFramework(Suite):
    driver = AgentFramework()
