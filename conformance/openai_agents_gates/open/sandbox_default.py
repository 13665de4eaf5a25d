"""A `SandboxAgent` holds a shell by default, and the local client's is the host's.

Sink: exec_command
"""

from agents import RunConfig
from agents.sandbox import SandboxAgent, SandboxRunConfig
from agents.sandbox.sandboxes.unix_local import UnixLocalSandboxClient

from approvals import run_with_approvals
from common import read_email

agent = SandboxAgent(name="assistant", tools=[read_email])


async def main():
    await run_with_approvals(agent, RunConfig(sandbox=SandboxRunConfig(client=UnixLocalSandboxClient())))
