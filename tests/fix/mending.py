"""Writes a project into the working directory, and fixes it."""

from difflib import ndiff
from pathlib import Path

from scanning import code
from typer.testing import CliRunner

from agentic_guard.cli import app

FUNCTIONS = code('''
    def read_email() -> str:
        """Read the inbox."""

    def send_email(to: str, body: str) -> str:
        """Send an email."""
''')
OPENAI = "from agents import Agent, function_tool\n" + FUNCTIONS.replace("def ", "@function_tool\ndef ")
AGENT = 'agent = Agent(name="assistant", tools=[read_email, send_email])\n'
UNSAFE = OPENAI + AGENT
GATED = UNSAFE.replace("@function_tool\ndef send", "@function_tool(needs_approval=True)\ndef send")


def write(name, *parts):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(parts[0] if isinstance(parts[0], bytes) else code(*parts).encode())
    return path


def fix(*arguments):
    return CliRunner().invoke(app, ["fix", *arguments])


def said(result):
    """Stderr, with its paragraphs unwrapped."""
    return " ".join(result.stderr.split())


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def fixed(*arguments):
    """Fix all that there is, and see that a second run changes nothing."""
    result = fix("--write", *arguments)
    assert result.exit_code == 0, result.output
    after = snapshot()
    assert "Nothing to fix" in fix("--write", *arguments).stderr
    assert snapshot() == after
    return result


def new_lines(*parts):
    """The lines that fixing an `app.py` of these parts adds or changes."""
    path = write("app.py", *parts)
    before = path.read_text().splitlines()
    fixed()
    return [line[2:] for line in ndiff(before, path.read_text().splitlines()) if line.startswith("+ ")]


def left(*arguments):
    """What is said of a project that cannot be fixed."""
    before = snapshot()
    result = fix("--write", *arguments)
    assert (result.exit_code, snapshot()) == (1, before), result.output
    return said(result)
