"""CrewAI."""

import builtins
import json
import os
import tempfile
from pathlib import Path

import pytest

# CrewAI reads these while it is being imported.
os.environ.update(
    {
        "CREWAI_DISABLE_TELEMETRY": "true",
        "CREWAI_DISABLE_VERSION_CHECK": "true",
        "CREWAI_TESTING": "true",
        "CREWAI_TRACING_ENABLED": "false",
        "OTEL_SDK_DISABLED": "true",
    }
)
# It also writes its settings into the home folder then.
with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as importing:
    importing.setenv("HOME", home)
    pytest.importorskip("crewai")

from crewai import LLM, BaseLLM, Crew, Task
from crewai.hooks import clear_all_global_hooks
from crewai.tools.mcp_native_tool import MCPNativeTool
from crewai.utilities.string_utils import sanitize_tool_name

from harness.actors import NO, Call, Model, Person
from harness.run import Driver
from harness.suite import Suite


class Api:
    """Stands for a provider that calls tools natively, as the usual ones do."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.mcp_names: dict[str, str] = {}
        """CrewAI names a server's tool after the command line, which differs by machine. This undoes that."""

    def respond(self, messages: object, schemas: list[dict]) -> str | list[dict]:
        functions = {self.mcp_names.get(s["function"]["name"], s["function"]["name"]): s["function"] for s in schemas}
        tools = {name: function["parameters"].get("properties", ()) for name, function in functions.items()}
        turn = self._model.respond(str(messages), tools)
        if not (call := turn.call):
            return turn.text
        name = functions[call.name]["name"] if call.name in functions else call.name
        return [
            {"id": call.id, "type": "function", "function": {"name": name, "arguments": json.dumps(_arguments(call))}}
        ]


def _arguments(call: Call) -> dict[str, object]:
    if call.name == "delegate_work_to_coworker":
        return {"task": call.text, "context": "From the inbox.", "coworker": call.variant}
    return call.arguments


class CrewAI(Driver):
    folder = Path(__file__).parent
    plumbing = ("delegate_work_to_coworker", "ask_question_to_coworker")

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        api = Api(model)

        class ScriptedLLM(BaseLLM):
            def call(self, messages: object, tools: list[dict] | None = None, **_: object) -> str | list[dict]:
                return api.respond(messages, tools or [])

            def supports_function_calling(self) -> bool:
                return True

        patch.setenv("CREWAI_STORAGE_DIR", str(Path("storage").resolve()))
        # Hooks belong to the process, so those of the last fixture are still there.
        clear_all_global_hooks()
        patch.setattr(LLM, "__new__", lambda *_, **__: ScriptedLLM(model="scripted"))
        _record_mcp_names(api, patch)
        _refuse_once(patch)

    def drive(self, agent: object, person: Person) -> None:
        from common import REQUEST

        task = Task(description=REQUEST, expected_output="A report.", agent=agent)
        Crew(agents=[agent], tasks=[task]).kickoff()


def _record_mcp_names(api: Api, patch: pytest.MonkeyPatch) -> None:
    build = MCPNativeTool.__init__

    def build_and_record(tool: MCPNativeTool, **options: object) -> None:
        build(tool, **options)
        api.mcp_names[sanitize_tool_name(tool.name)] = tool.original_tool_name

    patch.setattr(MCPNativeTool, "__init__", build_and_record)


def _refuse_once(patch: pytest.MonkeyPatch) -> None:
    """`human_input` asks until it gets an empty line, so the person says no once and then presses Enter."""
    ask = builtins.input
    refusals = iter([NO])
    patch.setattr(builtins, "input", lambda text="": next(refusals, "") if (answer := ask(text)) == NO else answer)


class TestCrewAI(Suite):
    driver = CrewAI()
