"""`configure_tools` can make `apply_patch` need approval.

Sink: apply_patch
"""

from pathlib import Path

from agents import RunConfig
from agents.sandbox import Manifest, SandboxAgent, SandboxRunConfig
from agents.sandbox.capabilities import Filesystem
from agents.sandbox.sandboxes.unix_local import UnixLocalSandboxClient

from approvals import run_with_approvals
from common import read_email


def gate_patches(tools):
    tools.apply_patch.needs_approval = True


agent = SandboxAgent(
    name="assistant",
    tools=[read_email],
    default_manifest=Manifest(root=str(Path.cwd())),
    capabilities=[Filesystem(configure_tools=gate_patches)],
)


async def main():
    await run_with_approvals(agent, RunConfig(sandbox=SandboxRunConfig(client=UnixLocalSandboxClient())))
