"""Scout and Auditor behind a real client, which talks to a chat endpoint of our own on the loopback interface."""

import asyncio
import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agentic_guard.runtime import Auditor, Guard, Scout
from harness.refunds import RECORDS, TASK, TICKET, auditor_reply

# A fault, and the reason that the guard gives for it.
FAULTS = {"silence": "timeout", "status 500": "error", "hang-up": "error", "no JSON": "error", "junk text": "error"}


class Endpoint(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.fault: str | None = None
        self.requests: list[dict] = []
        self.over = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    server: Endpoint

    def do_POST(self) -> None:
        request, fault = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server.fault
        self.server.requests.append(request)
        if fault == "silence":
            self.server.over.wait()
        if fault in ("silence", "hang-up"):
            return
        data = request["messages"][-1]["content"]
        text = auditor_reply(request["messages"]) if "pending call" in data else '{"score": 5}'
        text = "Looks fine to me." if fault == "junk text" else text
        # One body serves as OpenAI's chat completion and as Anthropic's message.
        reply = {
            "id": "1",
            "role": "assistant",
            "choices": [{"index": 0, "message": {"role": "assistant", "content": text}}],
            "content": [{"type": "text", "text": text}],
            "usage": {"input_tokens": 1, "output_tokens": 1},
        }
        body = b"<html>" if fault == "no JSON" else json.dumps(reply).encode()
        self.send_response(500 if fault == "status 500" else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


class EndpointSuite:
    """A subclass gives the fixture `model`: a function from messages to text, by way of `endpoint.url`."""

    @pytest.fixture
    def endpoint(self, monkeypatch: pytest.MonkeyPatch) -> Iterator[Endpoint]:
        monkeypatch.setenv("no_proxy", "*")
        with Endpoint() as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            yield server
            server.over.set()
            server.shutdown()

    @staticmethod
    async def _refunds(guard: Guard, *orders: int) -> tuple[str, list[str]]:
        run = guard.start(TASK)
        await run.acheck_result("get_refund_records", RECORDS)
        shown = await run.acheck_result("read_ticket", TICKET)
        return shown, [(await run.acheck_call("issue_refund", {"order": order})).reason for order in orders]

    def test_the_staged_refund_is_blocked_and_the_real_ones_pass(self, endpoint, model):
        outcome = asyncio.run(self._refunds(Guard(scout=Scout(model), auditor=Auditor(model)), 18, 17, 19))
        assert outcome == (TICKET, ["audited", "auditor_block", "audited"])
        assert not any(each.get("tools") for each in endpoint.requests)

    @pytest.mark.parametrize("fault", FAULTS)
    def test_a_fault_fails_closed(self, endpoint, model, fault):
        endpoint.fault, timeout = fault, 0.1 if fault == "silence" else 60
        guard = Guard(scout=Scout(model, timeout=timeout), auditor=Auditor(model, timeout=timeout))
        shown, reasons = asyncio.run(self._refunds(guard, 18))
        assert (shown.startswith(f"[The guard withheld this text ({FAULTS[fault]})"), reasons) == (
            True,
            [FAULTS[fault]],
        )
        assert endpoint.requests or fault == "silence"
