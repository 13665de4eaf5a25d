"""What the SDK's local tools need from the app."""

import subprocess
from pathlib import Path

from agents import apply_diff


def run_commands(request) -> str:
    script = "\n".join(request.data.action.commands)
    return subprocess.run(script, shell=True, capture_output=True, text=True).stdout


async def run_script(context, script: str) -> str:
    return subprocess.run(script, shell=True, capture_output=True, text=True).stdout


class Editor:
    def create_file(self, operation):
        Path(operation.path).write_text(apply_diff("", operation.diff, mode="create"))

    def update_file(self, operation):
        path = Path(operation.path)
        path.write_text(apply_diff(path.read_text(), operation.diff))

    def delete_file(self, operation):
        return "Files cannot be deleted."
