"""`LocalShellTool` has no approval option.

Sink: local_shell
"""

import subprocess

from agents import Agent, LocalShellTool

from common import read_email


def execute(request) -> str:
    return subprocess.run(request.data.action.command, capture_output=True, text=True).stdout


agent = Agent(name="assistant", tools=[read_email, LocalShellTool(executor=execute)])
