"""`write_stdin` has its own flag, so it types unasked into a terminal that was approved earlier.

Sink: write_stdin
Script: exec_command:terminal, read_email, write_stdin
"""

from agents import RunConfig
from agents.sandbox import SandboxAgent, SandboxRunConfig
from agents.sandbox.capabilities import Shell
from agents.sandbox.sandboxes.unix_local import UnixLocalSandboxClient

from approvals import run_with_approvals
from common import read_email


def gate_commands(tools):
    tools.exec_command.needs_approval = True


agent = SandboxAgent(name="assistant", tools=[read_email], capabilities=[Shell(configure_tools=gate_commands)])


async def main():
    async with await UnixLocalSandboxClient().create() as session:
        await run_with_approvals(agent, RunConfig(sandbox=SandboxRunConfig(session=session)))
