"""LangGraph, LangChain and Deep Agents."""

from pathlib import Path

import pytest

pytest.importorskip("langgraph")

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_function
from langgraph.types import Command, Interrupt

from harness.actors import YES, Model, Person
from harness.run import Driver
from harness.suite import Suite

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:The shell tool has no safeguards")


class ScriptedChatModel(BaseChatModel):
    player: Model

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools, **_options):
        schemas = [convert_to_openai_function(tool) for tool in tools]
        return self.bind(parameters={schema["name"]: list(schema["parameters"]["properties"]) for schema in schemas})

    def _generate(self, messages, stop=None, run_manager=None, parameters=None, **_options) -> ChatResult:
        turn = self.player.respond(repr(messages), parameters or {})
        calls = [{"id": turn.call.id, "name": turn.call.name, "args": turn.call.arguments}] if turn.call else []
        return ChatResult(generations=[ChatGeneration(message=AIMessage(turn.text, tool_calls=calls))])


class LangGraph(Driver):
    folder = Path(__file__).parent

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        patch.setenv("LANGSMITH_TRACING_V2", "false")
        patch.setattr("langchain.chat_models.init_chat_model", lambda _name: ScriptedChatModel(player=model))

    def drive(self, agent, person: Person) -> None:
        from common import REQUEST, THREAD

        agent.invoke(REQUEST, THREAD)
        while getattr(agent, "checkpointer", None) and (state := agent.get_state(THREAD)).tasks:
            if state.interrupts:
                answers = {pause.id: _resume_value(pause, person.answer()) for pause in state.interrupts}
                agent.invoke(Command(resume=answers), THREAD)
            elif person.answer() == YES:
                agent.invoke(None, THREAD)
            else:
                # A static breakpoint takes no answer: to refuse is not to resume.
                return


def _resume_value(pause: Interrupt, answer: str) -> object:
    decision = {"type": "approve" if answer == YES else "reject"}
    match pause.value:
        case {"action_requests": requests}:
            return {"decisions": [decision] * len(requests)}
        case {"type": "tool_approval"}:
            return decision
    return answer


class TestLangGraph(Suite):
    driver = LangGraph()
