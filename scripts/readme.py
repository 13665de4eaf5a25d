"""Rewrites the README's terminal report and map from a fixture: `python scripts/readme.py`."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
FIXTURE = "fixtures/helpdesk"
# A fenced block's language, and the command whose output it holds, with that command's exit code.
BLOCKS = {"text": (["scan"], 1), "mermaid": (["inventory", "--format", "mermaid"], 0)}


def refreshed(readme: str) -> str:
    for language, (command, status) in BLOCKS.items():
        block = re.search(rf"^<!-- scripts/readme\.py -->\n```{language}\n(.*?)^```$", readme, re.MULTILINE | re.DOTALL)
        if not block:
            raise SystemExit(f"README.md has no {language} block under <!-- scripts/readme.py -->")
        readme = readme[: block.start(1)] + _output(command, status) + readme[block.end(1) :]
    return readme


def _output(command: list[str], status: int) -> str:
    # A saved report has one width and no colour, whatever the terminal.
    with TemporaryDirectory() as folder:
        saved = Path(folder, "output")
        arguments = [sys.executable, "-m", "agentic_guard", *command, FIXTURE, "--no-config", "--output", str(saved)]
        run = subprocess.run(arguments, cwd=ROOT, capture_output=True, text=True, check=False)
        if run.returncode != status:
            raise SystemExit(f"{command[0]} exited {run.returncode}, not {status}:\n{run.stderr}")
        return saved.read_text(encoding="utf-8")


if __name__ == "__main__":
    README.write_text(refreshed(README.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
