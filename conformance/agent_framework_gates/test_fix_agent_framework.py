"""`agentic-guard fix` on Microsoft Agent Framework."""

from harness.fixing import FixSuite
from test_agent_framework import AgentFramework


class TestFix(FixSuite):
    driver = AgentFramework()
    fixtures = (
        "open/no_gate",
        "open/mcp_default",
        "open/bare_function",
        "false/mode_always",
        "linked/sequential",
        "linked/edge",
    )

    def connected(self, names):
        return names.get("agent") or super().connected(names)
