"""What ten times the code costs, on generated projects: `python benchmarks/scaling.py`."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from agentic_guard import scan

SMALL, ROUNDS = 300, 3

TOOLS = '''
import smtplib
import requests
from {module} import {decorator}

@{decorator}
def fetch_page(url: str) -> str:
    """Fetch a page."""
    return requests.get(url).text

@{decorator}
def send_email(to: str, body: str) -> str:
    """Send a mail."""
    smtplib.SMTP("localhost").sendmail("bot@example.com", to, body)
    return "sent"
'''
SDK_TOOLS = TOOLS.format(module="agents", decorator="function_tool")
GRAPH_TOOLS = TOOLS.format(module="langchain_core.tools", decorator="tool")
AGENT = """
from agents import Agent, Runner
from tools import fetch_page, send_email
agent{n} = Agent(name="agent {n}", instructions="Help.", tools=[fetch_page, send_email], handoffs=[{handoffs}])
def main{n}():
    return Runner.run_sync(agent{n}, input()).final_output
"""
GRAPH = """
from langchain_openai import ChatOpenAI
from langgraph.graph import MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from tools import fetch_page, send_email

def think(state):
    return {"messages": [ChatOpenAI().bind_tools([fetch_page, send_email]).invoke(state["messages"])]}

builder = StateGraph(MessagesState)
builder.add_node("think", think)
builder.add_node("tools", ToolNode([fetch_page, send_email]))
builder.add_conditional_edges("think", tools_condition)
builder.add_edge("tools", "think")
builder.compile().invoke({"messages": [input()]})
"""


def separate_projects(size: int) -> dict[str, str]:
    files = {"tools.py": SDK_TOOLS, "agent.py": AGENT.format(n=0, handoffs="")}
    return {f"project{n}/{name}": text for n in range(size) for name, text in files.items()}


def _team_member(n: int) -> str:
    return AGENT.format(n=n, handoffs=f"agent{n // 2}" if n else "")


def agents_in_modules(size: int) -> dict[str, str]:
    members = {f"a{n}.py": f"from a{n // 2} import agent{n // 2}\n" * bool(n) + _team_member(n) for n in range(size)}
    return {"tools.py": SDK_TOOLS, **members}


def agents_in_one_file(size: int) -> dict[str, str]:
    return {"tools.py": SDK_TOOLS, "team.py": "".join(map(_team_member, range(size)))}


def graphs_that_share_tools(size: int) -> dict[str, str]:
    return {"tools.py": GRAPH_TOOLS, **{f"graph{n}.py": GRAPH for n in range(size)}}


def seconds(project: Callable[[int], dict[str, str]], size: int) -> float:
    """The least CPU time of a few scans in this process, so that start-up does not flatter the ratio."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in project(size).items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text)
        times = []
        for _ in range(ROUNDS):
            start = time.process_time()
            result = scan(folder)
            times.append(time.process_time() - start)
            assert result.agents_seen == size and result.complete
    return min(times)


def main() -> None:
    print(f"{'':26}{SMALL:>8}{SMALL * 10:>8}")
    for project in (separate_projects, agents_in_modules, agents_in_one_file, graphs_that_share_tools):
        small, large = seconds(project, SMALL), seconds(project, SMALL * 10)
        print(f"{project.__name__.replace('_', ' '):26}{small:7.2f}s{large:7.2f}s{large / small:7.1f}x", flush=True)


if __name__ == "__main__":
    main()
