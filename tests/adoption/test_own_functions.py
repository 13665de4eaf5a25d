"""A project's taxonomy describes functions that the project itself defines, and its own MCP server."""

import pytest
from adopting import report, values, write
from scanning import cases

REVIEW = """
import bus

def ask_operator(text): return bus.wait(text).ok
def needs_sign_off(function): return function
def signed_by(role): return lambda function: function
def question(): return bus.take()
def ship(address): bus.put(address)

class Desk:
    def confirm(self, text): return bus.wait(text).ok
"""
ROWS = """
approvals:
  - {call: myapp.review.ask_operator, answer: boolean}
  - {call: myapp.review.Desk.confirm}
  - {call: [myapp.review.needs_sign_off, myapp.review.signed_by], answer: raises}
calls:
  - {call: myapp.review.ship, kind: act, level: critical}
inputs:
  - {call: myapp.review.question, user: remote}
mcp_servers:
  - {server: "@acme/crm-mcp", sinks: {update_account: medium}}
"""
HEAD = """
import os
from agents import Agent, function_tool
from agents.mcp import MCPServerStdio
from myapp import review
from .review import Desk, ask_operator, needs_sign_off

@function_tool
def read_email(number: int) -> str: ...
"""
AGENT = 'agent = Agent(name="ops", tools=[read_email, act])'
OWN = ("--taxonomy", "own.yaml")


def project_with(*parts: str, folder: str = "myapp") -> None:
    write("own.yaml", ROWS)
    write(f"{folder}/__init__.py", "")
    write(f"{folder}/review.py", REVIEW)
    write(f"{folder}/main.py", HEAD, *parts)


def tool(*body: str, decorator: str = "") -> str:
    return "\n".join(["@function_tool", *filter(None, [decorator]), "def act(text: str):", *(f"    {x}" for x in body)])


@pytest.mark.parametrize("folder", ["myapp", "src/myapp", "backend/myapp"])
@cases(
    "gated",
    {
        "a function": tool("if not ask_operator(text): return 'no'", "os.system(text)"),
        "a method": tool("if Desk().confirm(text): os.system(text)"),
        "a decorator": tool("os.system(text)", decorator="@needs_sign_off"),
        "a decorator with arguments": tool("os.system(text)", decorator="@review.signed_by('lead')"),
    },
)
def test_an_own_approval_is_a_gate(gated, folder) -> None:
    project_with(gated, AGENT, folder=folder)
    assert values(report()["findings"], "rule_id") == ["IG001", "IG003"]
    assert report(*OWN)["clean"]


@cases(
    "open_tool",
    {
        "the answer is dropped": tool("ask_operator(text)", "os.system(text)"),
        "it acts on a refusal": tool("if not ask_operator(text): os.system(text)"),
        "it asks afterwards": tool("os.system(text)", "if not ask_operator(text): return 'no'"),
        "a namesake": "def needs_sign_off(f): return f\n" + tool("os.system(text)", decorator="@needs_sign_off"),
    },
)
def test_an_own_approval_must_hold(open_tool) -> None:
    project_with(open_tool, AGENT)
    assert "IG001" in values(report(*OWN)["findings"], "rule_id")


@cases(
    "code, expected",
    {
        "a call": (f"{tool('review.ship(text)')}\n{AGENT}", ("IG001", "critical")),
        "an input": ('Agent(name="tutor", instructions=f"Teach {review.question()}")', ("IG002", "high")),
        "a server": (
            'crm = MCPServerStdio(params={"command": "npx", "args": ["-y", "@acme/crm-mcp@1.2"]})\n'
            'Agent(name="sales", tools=[read_email], mcp_servers=[crm])',
            ("IG001", "medium"),
        ),
    },
)
def test_an_own_row_adds_a_finding(code, expected) -> None:
    project_with(code)
    assert expected not in [(each["rule_id"], each["severity"]) for each in report()["findings"]]
    found = report(*OWN)
    assert ([(each["rule_id"], each["severity"]) for each in found["findings"]], found["diagnostics"]) == (
        [expected],
        [],
    )
