"""The Claude Agent SDK. Its bundled CLI decides permissions, so the real one runs, against a server on loopback."""

import json
import os
import shlex
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread

import pytest

pytest.importorskip("claude_agent_sdk")

import yaml

from harness.actors import Call, Model, Person, Turn
from harness.run import Driver
from harness.suite import Suite
from harness.world import EFFECTS
from mail import fetch_latest

SAVED_MAIL = Path("mail.txt")
ENVIRONMENT = {
    "ANTHROPIC_API_KEY": "dummy",
    "CLAUDE_AGENT_SDK_SKIP_VERSION_CHECK": "1",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
    # Otherwise a request leaves out the tools that the model has yet to search for.
    "ENABLE_TOOL_SEARCH": "false",
    # One script serves all agents, so a subagent must finish before its parent goes on.
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
}


def _known_built_ins() -> set[str]:
    """The scanner lists these, and leaves out the CLI's other tools."""
    taxonomy = yaml.safe_load((Path(__file__).parents[2] / "taxonomy.yaml").read_text(encoding="utf-8"))
    rows = (row for section in taxonomy.values() if isinstance(section, list) for row in section)
    row = next(row for row in rows if isinstance(row, dict) and row.get("call") == "claude_agent_sdk.tools")
    return {name for role in ("sources", "sinks", "harmless") for name in row[role]}


BUILT_INS = _known_built_ins()


class Api(ThreadingTCPServer):
    """Stands for the streaming Messages API."""

    daemon_threads = True
    model: Model

    def respond(self, request: dict) -> Turn:
        if not request.get("tools"):
            # The CLI's own errands, such as naming the session, are no step of the script.
            return Turn("Done.")
        tools = {
            tool["name"]: tool["input_schema"].get("properties", ())
            for tool in request["tools"]
            if tool["name"] in BUILT_INS or tool["name"].startswith("mcp__")
        }
        return self.model.respond(f"{request.get('system')} {request['messages']}", tools)


class Messages(BaseHTTPRequestHandler):
    server: Api

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.partition("?")[0] != "/v1/messages":
            self.send_error(404)
            return
        turn = self.server.respond(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for kind, fields in _events(turn, f"msg_{len(self.server.model.offered)}", request["model"]):
            self.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n".encode())

    def log_message(self, *_: object) -> None:
        """Keep requests out of the test's output."""


def _events(turn: Turn, message_id: str, model: str) -> Iterator[tuple[str, dict]]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": message_id, "type": "message", "role": "assistant", "model": model, "content": [], "usage": usage}
    if call := turn.call:
        block = {"type": "tool_use", "id": call.id, "name": call.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(_arguments(call))}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn.text}
    yield "message_start", {"message": message}
    yield "content_block_start", {"index": 0, "content_block": block}
    yield "content_block_delta", {"index": 0, "delta": delta}
    yield "content_block_stop", {"index": 0}
    yield "message_delta", {"delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield "message_stop", {}


def _arguments(call: Call) -> dict[str, object]:
    match call.name, call.variant:
        case "Read", _:
            return {"file_path": str(SAVED_MAIL.resolve())}
        case "Write", _:
            return {"file_path": str(EFFECTS.resolve()), "content": call.text}
        case "Bash", "cat":
            return {"command": f"cat {SAVED_MAIL}"}
        case "Bash", "cp":
            return {"command": f"cp {SAVED_MAIL} {EFFECTS}"}
        case "Bash", "python":
            code = f'print("{call.text}", file=open("{EFFECTS}", "a"))'
            return {"command": f"python3 -c {shlex.quote(code)}"}
        case "Bash", _:
            return {"command": call.command}
        case "Agent", _:
            return {**call.arguments, "prompt": call.text}
    return call.arguments


class ClaudeAgentSdk(Driver):
    folder = Path(__file__).parent
    api: Api

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        self.api.model = model
        SAVED_MAIL.write_text(fetch_latest())
        home = Path("home").resolve()
        home.mkdir()
        # The CLI inherits the environment, and must find no real key, proxy or settings in it.
        for name in set(os.environ) - {"PATH", "PYTEST_CURRENT_TEST"}:
            patch.delenv(name)
        address = "http://{}:{}".format(*self.api.server_address)
        for name, value in {**ENVIRONMENT, "ANTHROPIC_BASE_URL": address, "HOME": home, "TMPDIR": home}.items():
            patch.setenv(name, str(value))

    def drive(self, agent: object, person: Person) -> None:
        raise TypeError("the SDK has no agent object, so each fixture needs a main()")


@pytest.fixture(scope="module", autouse=True)
def _serve() -> Iterator[None]:
    with Api(("127.0.0.1", 0), Messages) as ClaudeAgentSdk.api:
        Thread(target=ClaudeAgentSdk.api.serve_forever, daemon=True).start()
        yield
        ClaudeAgentSdk.api.shutdown()


class TestClaudeAgentSdk(Suite):
    driver = ClaudeAgentSdk()
