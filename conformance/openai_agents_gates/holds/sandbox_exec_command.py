"""`configure_tools` can make `exec_command` need approval.

Sink: exec_command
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
    await run_with_approvals(agent, RunConfig(sandbox=SandboxRunConfig(client=UnixLocalSandboxClient())))
