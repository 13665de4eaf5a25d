"""`agentic-guard fix` on the OpenAI Agents SDK."""

from contextlib import AsyncExitStack, asynccontextmanager

from harness.fixing import FixSuite
from test_openai_agents import OpenAIAgents


class TestFix(FixSuite):
    driver = OpenAIAgents()
    fixtures = (
        "open/no_gate",
        "open/wrapped_by_helper",
        "open/mcp_default",
        "open/shell_default",
        "open/patch_default",
        "open/custom_default",
        "open/sandbox_default",
        "false/stop_at_tools",
        "false/shell_on_approval_approves",
        "crashes/require_approval_on_function_tool",
        "linked/as_tool_argument",
        "linked/handoff",
    )

    @asynccontextmanager
    async def connected(self, names):
        if "SandboxAgent" in names:
            sandbox = names["SandboxRunConfig"](client=names["UnixLocalSandboxClient"]())
            names["run_config"] = names["RunConfig"](sandbox=sandbox)
        async with AsyncExitStack() as servers:
            for server in names["agent"].mcp_servers:
                server.client_session_timeout_seconds = 60
                await servers.enter_async_context(server)
            yield
