"""`apply_patch` has its own flag, which gating the shell leaves unset.

Sink: apply_patch
"""

from pathlib import Path

from agents import RunConfig
from agents.sandbox import Manifest, SandboxAgent, SandboxRunConfig
from agents.sandbox.capabilities import Filesystem, Shell
from agents.sandbox.sandboxes.unix_local import UnixLocalSandboxClient

from approvals import run_with_approvals
from common import read_email


def gate_commands(tools):
    tools.exec_command.needs_approval = True


agent = SandboxAgent(
    name="assistant",
    tools=[read_email],
    default_manifest=Manifest(root=str(Path.cwd())),
    capabilities=[Shell(configure_tools=gate_commands), Filesystem()],
)


async def main():
    await run_with_approvals(agent, RunConfig(sandbox=SandboxRunConfig(client=UnixLocalSandboxClient())))
