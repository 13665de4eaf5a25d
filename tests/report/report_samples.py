"""Scan results built by hand, so that the reports are tested apart from the analyzer."""

import io
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from agentic_guard import report
from agentic_guard.ir import Agent, Confidence, Diagnostic, Evidence, Gate, Location, Severity, Sink, Step, Tool
from agentic_guard.results import Finding, ScanResult
from agentic_guard.rules.catalog import RULES


def at(file: str, line: int, code: str = "", part: str = "", cell: int | None = None) -> Location:
    column = code.index(part)
    return Location(file, line, column, cell, column + len(part) if part else len(code), code)


INBOX = at("app/main.py", 12, 'inbox = Agent(name="inbox", tools=[read_email, send_email])', "Agent(")
OPS = at("app/ops.py", 31, "    return create_agent(model, tools=await client.get_tools())", "create_agent(")
READ, SEND, SERVER = at("app/tools.py", 4), at("app/tools.py", 9), at("app/ops.py", 18)
CELLS = ["from agents import Agent\n", 'topic = input()\ntutor = Agent(name="tutor", instructions=f"Teach {topic}")\n']
TUTOR = at("demo.ipynb", 2, CELLS[1].splitlines()[1], "Agent(", cell=1)
PROMPT = at("demo.ipynb", 2, TUTOR.code, 'f"Teach {topic}"', cell=1)


def finding(rule_id: str = "IG001", **changes: Any) -> Finding:
    usual = Finding(
        rule_id=rule_id,
        rule_name=RULES[rule_id].name,
        severity=Severity.HIGH,
        confidence=Confidence.HIGH,
        message="Agent `inbox` reads outside text through `read_email` and can call `send_email` with no approval. "
        "Whoever writes that text can steer the call.",
        fix_hint="Declare `send_email` with `@function_tool(needs_approval=True)`, and ask a person before you "
        "resume the run.",
        owasp_llm_ids=RULES[rule_id].owasp_llm_ids,
        location=INBOX,
        agent="inbox",
        agent_location=INBOX,
        subject="send_email",
        related_locations=(READ, SEND),
        trace=(
            Step(READ, "`read_email` is a source: its name matches `read` + `email`"),
            Step(at("app/main.py", 20), "`triage` hands the conversation to `inbox`"),
            Step(INBOX, "the text reaches agent `inbox`"),
            Step(
                SEND,
                "`send_email` is a high sink: it calls `smtplib.SMTP.sendmail` with a recipient that the model chooses",
            ),
        ),
        fingerprint="f-send_email",
        source="read_email",
    )
    return replace(usual, **changes)


def server_sink(name: str, severity: Severity = Severity.HIGH, **changes: Any) -> Finding:
    usual = finding(
        severity=severity,
        message=f"Agent `ops` reads outside text through `get_issue` and can call `{name}` with no approval.",
        fix_hint=f'Add `HumanInTheLoopMiddleware(interrupt_on={{"{name}": True}})` and a checkpointer.',
        location=OPS,
        agent="ops",
        agent_location=OPS,
        subject=name,
        related_locations=(SERVER,),
        trace=(
            Step(SERVER, "`get_issue` is a source: anyone can write an issue"),
            Step(OPS, "the text reaches agent `ops`"),
            Step(SERVER, f"`{name}` is a {severity} sink: a known MCP tool"),
        ),
        mitigations=("ToolCallLimitMiddleware",),
        fingerprint=f"f-{name}",
        source="get_issue",
    )
    return replace(usual, **changes)


def dangerous_call(place: Location, **changes: Any) -> Finding:
    usual = finding(
        "IG003",
        message="Tool `run` passes the model's `command` to `os.system`.",
        fix_hint="Choose the command from a fixed list.",
        location=place,
        subject="run",
        related_locations=(),
        trace=(),
        fingerprint="f-run",
    )
    return replace(usual, **changes)


_BY_NAME = Evidence("name", "its name matches `read` + `email`", Confidence.MEDIUM)
_BY_BODY = Evidence("body", "it calls `smtplib.SMTP.sendmail`", Confidence.HIGH, SEND)
_TOOLS = (
    Tool("read_email", READ, 0, source=_BY_NAME),
    Tool("send_email", SEND, 0, sink=Sink(Severity.HIGH, _BY_BODY)),
    Tool("reply", SEND, 0, sink=Sink(Severity.LOW, _BY_BODY), gate=Gate("approval", "`needs_approval=True`", SEND)),
)
AGENTS = (
    Agent("inbox", "openai-agents", INBOX, _TOOLS),
    Agent("ops", "langgraph", OPS, unresolved=(Step(at("app/ops.py", 24), "MCP server `crm` is not known"),)),
    Agent("tutor", "openai-agents", TUTOR),
)
DIAGNOSTICS = (
    Diagnostic("app/legacy.py", "the file is over 2 MB"),
    Diagnostic("app/ops.py", "MCP server `crm` is not known", "tools", line=24),
    Diagnostic("demo.ipynb", "invalid syntax", "cell", cell=0),
)
FINDINGS = (
    server_sink("run_workflow", Severity.CRITICAL),
    finding(),
    server_sink("merge_pull_request"),
    dangerous_call(at("app/tools.py", 15, "    os.system(command)", "os.system(command)")),
    server_sink("push_files", Severity.MEDIUM, confidence=Confidence.LOW),
    finding(
        "IG002",
        severity=Severity.MEDIUM,
        message="The system prompt of agent `tutor` holds text from `input()`.",
        fix_hint="Keep `instructions` constant, and pass the text as a user message.",
        location=PROMPT,
        agent="tutor",
        agent_location=TUTOR,
        subject="input()",
        related_locations=(),
        trace=(
            Step(at("demo.ipynb", 1, "topic = input()", "input()", cell=1), "the local user types it"),
            Step(PROMPT, "it reaches the system prompt"),
        ),
        fingerprint="f-input",
    ),
)


def result(*findings: Finding, **changes: Any) -> ScanResult:
    return replace(ScanResult(Path.cwd(), 5, findings, AGENTS, ()), **changes)


def full_result() -> ScanResult:
    return result(*FINDINGS, diagnostics=DIAGNOSTICS)


def result_holding(text: str) -> ScanResult:
    """The text in every field that scanned code can fill."""
    file = text.replace("\0", "").replace("\ud800", "\udcff") + ".py"
    place, elsewhere = at(file, 1, text), at(file, 2)
    found = finding(
        message=text,
        fix_hint=text,
        location=place,
        agent=text,
        agent_location=elsewhere,
        subject=text,
        source=text,
        related_locations=(elsewhere,),
        trace=(Step(place, text), Step(elsewhere, text)),
        mitigations=(text,),
    )
    agent = Agent(text, "langgraph", elsewhere, (Tool(text, place, 0),))
    return result(found, found, agents=(agent,), diagnostics=(Diagnostic(file, text),))


def notebook(*, indent: int | None = 1) -> str:
    cells = [{"cell_type": "code", "metadata": {}, "source": source.splitlines(keepends=True)} for source in CELLS]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=indent)


def rendered(scanned: ScanResult, form: str = "pretty", encoding: str = "utf-8") -> str:
    raw = io.BytesIO()
    stream = io.TextIOWrapper(raw, encoding, newline="\n", write_through=True)
    report.write(scanned, report.Format(form), stream)
    return raw.getvalue().decode(encoding)
