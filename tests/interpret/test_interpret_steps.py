"""The interpreter's work, counted in steps, so that a slowdown shows without timing."""

import pytest
from scanning import cases, code, scan

from agentic_guard import rules
from agentic_guard.interpret.trace import Trace

TOOLS = """
    import smtplib, subprocess, requests
    from langchain_core.tools import tool

    def checked(command):
        if command not in ("ls", "date"):
            raise ValueError(command)
        return command

    @tool
    def fetch_page(url: str):
        return requests.get(url).text

    @tool
    def run_command(command: str):
        return subprocess.run(checked(command), shell=True).stdout

    @tool
    def send_email(to: str, body: str):
        smtplib.SMTP("localhost").sendmail("bot@example.com", to, body)

    ALL = [fetch_page, run_command, send_email]
"""
GRAPH = """
    from fastapi import FastAPI
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode
    from langgraph.types import Command, interrupt
    from tools import ALL

    def think(state):
        return {"messages": [ChatOpenAI().bind_tools(ALL).invoke(state["messages"])]}

    def review(state):
        return Command(goto="tools" if interrupt("Go on?") == "yes" else END)

    builder = StateGraph(MessagesState)
    for name, node in {"think": think, "review": review, "tools": ToolNode(ALL)}.items():
        builder.add_node(name, node)
    builder.add_edge("think", "review")
    builder.add_edge("tools", "think")
    graph, app = builder.compile(), FastAPI()

    @app.post("/chat")
    def chat(text: str):
        return graph.invoke({"messages": [text]})
"""


@pytest.fixture
def steps(monkeypatch):
    traces, begin = [], Trace.__init__
    monkeypatch.setattr(Trace, "__init__", lambda self, *given: traces.append(self) or begin(self, *given))

    def count(graphs):
        traces.clear()
        result = scan(files={"tools.py": TOOLS, **{f"graph{n}.py": code(GRAPH) for n in range(graphs)}})
        assert result.agents_seen == graphs and result.complete
        return sum(each.steps for each in traces)

    return count


@cases("graphs, expected", {"one graph": (1, 241), "ten that share their tools": (10, 1501)})
def test_the_number_of_steps(steps, graphs, expected):
    """A change that moves these says why in its commit."""
    assert steps(graphs) == expected


def test_a_lazy_global_is_not_made_again_for_every_caller(monkeypatch):
    made = []
    monkeypatch.setattr(rules, "check", lambda system: made.extend(system.agents) or ())
    getter = """
        from agents import Agent
        _agent = None
        def get_agent():
            global _agent
            if _agent is None:
                _agent = Agent(name="helper")
            return _agent
    """
    assert scan(getter, "get_agent()\n" * 20).agents_seen == 1
    assert len(made) == 2
