"""Where the text of a system prompt comes from. `build` puts its argument into one."""

from scanning import cases, scan, worst

START = """
    import argparse, datetime, os, sys
    from pathlib import Path
    import chainlit as cl, click, gradio as gr, requests, streamlit as st, typer
    from agents import Agent, Runner
    from pydantic import BaseModel

    def build(text):
        return Agent(name='a', instructions=f'You help. {text}')
"""
FASTAPI = """
        from fastapi import Depends, FastAPI, Request, UploadFile, WebSocket
        app = FastAPI()
        class Chat(BaseModel):
            persona: str
            age: int
"""


@cases("is_used", {"used": True, "unused": False})
@cases(
    "source, text, level",
    {
        "FastAPI query": (FASTAPI + "        @app.get('/')\n        def ask(q: str): BUILD", "q", "high"),
        "FastAPI body": (
            FASTAPI + "        @app.post('/')\n        def ask(chat: Chat): BUILD",
            "chat.persona",
            "high",
        ),
        "FastAPI upload": (
            FASTAPI + "        @app.post('/')\n        async def ask(file: UploadFile): BUILD",
            "await file.read()",
            "high",
        ),
        "FastAPI socket": (
            FASTAPI + "        @app.websocket('/')\n        async def ask(ws: WebSocket): BUILD",
            "await ws.receive_text()",
            "high",
        ),
        "Flask": (
            """
        from flask import Flask, request
        @Flask(__name__).route('/')
        def ask(): BUILD
    """,
            "request.get_json()['role']",
            "high",
        ),
        "Flask path": ("from flask import Blueprint\n@Blueprint('a', 'a').get('/<x>')\ndef ask(x): BUILD", "x", "high"),
        "Django": ("from django.http import JsonResponse\ndef ask(request): BUILD", "request.POST['role']", "high"),
        "Django class": (
            """
        from django.views import View
        class Ask(View):
            def get(self, request): BUILD
    """,
            "request.GET.get('role')",
            "high",
        ),
        "Gradio chat": ("def chat(x, history): BUILD\ngr.ChatInterface(chat).launch()", "x", "high"),
        "Gradio button": ("def go(x): BUILD\ngr.Button().click(fn=go, inputs=[gr.Textbox()])", "x", "high"),
        "Streamlit": ("BUILD", "st.sidebar.text_area('Role')", "high"),
        "Streamlit chat": ("if x := st.chat_input(): BUILD", "x", "high"),
        "Chainlit": ("@cl.on_message\nasync def chat(x: cl.Message): BUILD", "x.content", "high"),
        "input": ("BUILD", "input().strip()", "medium"),
        "argv": ("BUILD", "' '.join(sys.argv[1:])", "medium"),
        "argparse": ("p = argparse.ArgumentParser()\np.add_argument('--x')\nBUILD", "p.parse_args().x", "medium"),
        "click": ("@click.command()\n@click.option('--x')\ndef main(x): BUILD", "x", "medium"),
        "typer": ("@typer.Typer().command()\ndef main(x: str): BUILD", "x", "medium"),
        "typer.run": ("def main(x: str = typer.Option('a')): BUILD\ntyper.run(main)", "x", "medium"),
        "a page": ("BUILD", "requests.get(input()).text", "high"),
        "a model": ("BUILD", "Runner.run_sync(Agent(name='b'), 'Plan').final_output", "medium"),
        "named like user text": ("def make(user_request): BUILD", "user_request", "medium"),
        "unseen": ("def make(flavour): BUILD", "flavour", "low"),
        "a file": ("BUILD", "Path('prompt.md').read_text()", "low"),
    },
)
def test_an_origin(source, text, level, is_used):
    call = f"build({text})" if is_used else f"Runner.run_sync(build('Be brief.'), {text})"
    assert worst(scan(START, source.replace("BUILD", call)), "IG002") == (level if is_used else None)


@cases(
    "source",
    {
        "a constant of another module": "from prompts import TONE\nbuild(TONE)",
        "a date": "build(datetime.datetime.now().strftime('%A'))",
        "the environment": "build(os.getenv('TONE', 'brief'))",
        "a number": "build(int(input()))",
        "a choice among constants": "build({'a': 'Be brief.', 'b': 'Be kind.'}.get(input(), ''))",
        "a number in a request": FASTAPI + "        @app.post('/')\n        def ask(chat: Chat): build(chat.age)",
        "a dependency": FASTAPI + "        @app.get('/')\n        def ask(x=Depends(lambda: 'brief')): build(x)",
        "a select box": "build(st.selectbox('Tone', ['brief', 'kind']))",
        "a slider": "def go(x): build(x)\ngr.Interface(go, gr.Slider(1, 5), 'text')",
        "a numeric option": "p = argparse.ArgumentParser()\np.add_argument('-n', type=int)\nbuild(p.parse_args().n)",
        "fixed choices": "p = argparse.ArgumentParser()\np.add_argument('x', choices=['a'])\nbuild(p.parse_args().x)",
        "a parameter that only gets constants": "def make(user_request): build(user_request)\nmake('Be brief.')",
    },
)
def test_text_that_no_outsider_writes(source):
    assert worst(scan(START, source, files={"prompts.py": "TONE = 'Be brief.'"}), "IG002") is None


@cases("text, level", {"the user's text": ("input()", "medium"), "a constant": ("'brief'", None)})
@cases(
    "source",
    {
        "format": "build('Be {tone}'.format(tone=TEXT))",
        "percent": "build('Be %(tone)s' % {'tone': TEXT})",
        "replace": "build('Be TONE'.replace('TONE', TEXT))",
        "lines": "lines = ['Be']\nlines.append(TEXT)\nbuild(' '.join(lines))",
        "string.Template": "from string import Template\nbuild(Template('Be $tone').substitute(tone=TEXT))",
        "Jinja": "from jinja2 import Template\nbuild(Template('Be {{ tone }}').render(tone=TEXT))",
        "dedent": "import textwrap\nbuild(textwrap.dedent('Be ' + TEXT))",
        "a property": """
        class Persona(BaseModel):
            tone: str
            @property
            def prompt(self):
                return f'Be {self.tone}'
        build(Persona(tone=TEXT).prompt)
    """,
        "__str__": """
        class Persona:
            def __init__(self, tone):
                self.tone = tone
            def __str__(self):
                return f'Be {self.tone}'
        build(Persona(TEXT))
    """,
        "a closure": """
        def prompt_for(tone):
            return lambda ctx, agent: f'Be {tone}'
        build('').clone(instructions=prompt_for(TEXT))
    """,
    },
)
def test_a_builder_passes_text_on(source, text, level):
    assert worst(scan(START, source.replace("TEXT", text)), "IG002") == level


def test_the_finding_says_where_the_text_came_from():
    web = "from flask import request\nfrom app import build\ndef ask():\n    build(request.args['role'])"
    (finding,) = scan(START, files={"web.py": web}).findings
    assert (str(finding.trace[0].location), str(finding.location)) == ("web.py:4", "app.py:8")
    assert "request" in finding.message
