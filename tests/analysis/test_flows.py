"""Source text reaches an agent through the program's own code. In each case TEXT is that text, or a constant."""

from scanning import cases, found, scan, worst

START = """
    import asyncio, json, sqlite3
    from dataclasses import dataclass
    from pathlib import Path
    import requests
    from agents import Agent, Runner, WebSearchTool, function_tool

    @function_tool
    def send_email(to: str, body: str): ...

    reader = Agent(name='reader', tools=[WebSearchTool()])
    sender = Agent(name='sender', tools=[send_email])

    def research():
        return Runner.run_sync(reader, 'Look').final_output
"""
GRAPH = """
    import subprocess
    from langchain_community.document_loaders import WebBaseLoader
    from langchain_openai import ChatOpenAI
    from langgraph.graph import StateGraph

    def load(state):
        return {'page': WebBaseLoader(state['url']).load()[0].page_content}

    def plan(state):
        return {'answer': ChatOpenAI().invoke(f"What now? {state['page']}").content}

    StateGraph(dict).add_sequence([load, plan, ('act', lambda state: ACT)]).set_entry_point('load').compile()
"""


@cases("text, level", {"with source text": ("research()", "high"), "with a constant": ("'Hello'", None)})
@cases(
    "source",
    {
        "an f-string": "Runner.run_sync(sender, f'Send {TEXT}')",
        "JSON": "Runner.run_sync(sender, json.dumps({'notes': TEXT}))",
        "a third agent": "Runner.run_sync(sender, Runner.run_sync(Agent(name='editor'), TEXT).final_output)",
        "a history": """
        history = []
        while True:
            Runner.run_sync(sender, history)
            history.append({'role': 'assistant', 'content': TEXT})
    """,
        "the next round": """
        notes = ''
        for _ in range(3):
            Runner.run_sync(sender, notes)
            notes = TEXT
    """,
        "a dataclass": """
        @dataclass
        class Report:
            body: str
        Runner.run_sync(sender, Report(TEXT).body)
    """,
        "a manager with tasks": """
        class Manager:
            async def run(self):
                tasks = [asyncio.create_task(self.search(topic)) for topic in input().split()]
                results = []
                for task in asyncio.as_completed(tasks):
                    results.append(await task)
                await Runner.run(sender, '; '.join(results))

            async def search(self, topic):
                try:
                    return str(TEXT)
                except Exception:
                    return None
    """,
        "a field that another method sets": """
        class Desk:
            def __init__(self):
                self.notes = ''
            def send(self):
                Runner.run_sync(sender, self.notes)
            def refresh(self):
                self.notes = TEXT
    """,
        "a global": """
        notes = None
        def send():
            Runner.run_sync(sender, notes)
        def refresh():
            global notes
            notes = TEXT
    """,
        "Streamlit's state": """
        import streamlit as st
        st.session_state.notes = TEXT
        Runner.run_sync(sender, st.session_state['notes'])
    """,
    },
)
def test_plain_code_carries_text(source, text, level):
    assert worst(scan(START, source.replace("TEXT", text)), "IG001") == level


@cases(
    "text, level",
    {
        "a fetched page": ("requests.get(input()).text", "high"),
        "its length": ("f'{len(requests.get(input()).text)} bytes'", None),
        "the user's own words": ("input()", None),
        "a choice between constants": ("'Good news' if 'up' in research() else 'Bad news'", None),
    },
)
def test_what_counts_as_source_text(text, level):
    assert worst(scan(START, f"Runner.run_sync(sender, {text})"), "IG001") == level


@cases(
    "act, level",
    {
        "the model's command": ("subprocess.run(state['answer'], shell=True)", "critical"),
        "the model's path": ("open(state['answer'], 'w').write('done')", "medium"),
        "a fixed command": ("subprocess.run('make', shell=True)", None),
        "a place that the code chose": ("open('out.md', 'w').write(state['answer'])", None),
    },
)
def test_a_nodes_own_code(act, level):
    assert worst(scan(GRAPH.replace("ACT", act)), "IG001") == level


@cases("first, level", {"from the web": ("TavilySearch(), remember", "high"), "from the user": ("remember", None)})
def test_long_term_memory_is_read_back(first, level):
    source = f"""
        from langchain.agents import create_agent
        from langchain_tavily import TavilySearch
        from langgraph.config import get_store
        from langgraph.store.memory import InMemoryStore

        def remember(fact: str):
            get_store().put(('facts',), 'latest', {{'text': fact}})

        def recall():
            return get_store().get(('facts',), 'latest').value

        def send_email(to: str, body: str): ...

        store = InMemoryStore()
        create_agent('gpt', [{first}], store=store)
        create_agent('gpt', [recall, send_email], store=store)
    """
    assert found(scan(source), "IG001").get("send_email") == level


def test_the_trace_shows_each_hop_with_its_place():
    edit = """
        from agents import Agent, Runner
        editor = Agent(name='editor')
        def edit(text):
            return Runner.run_sync(editor, text).final_output
    """
    result = scan(START, "from edit import edit\nRunner.run_sync(sender, edit(research()))", files={"edit.py": edit})
    (finding,) = result.findings
    places = [str(step.location) for step in finding.trace]
    hops = ["app.py:10", "edit.py:4", "app.py:16", "app.py:11"]
    assert [each for each in dict.fromkeys(places) if each in hops] == hops
