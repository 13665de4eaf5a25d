"""`agentic-guard fix` on Pydantic AI."""

from harness.fixing import FixSuite
from test_pydantic_ai import PydanticAI


class TestFix(FixSuite):
    driver = PydanticAI()
    fixtures = (
        "open/no_gate",
        "open/mcp_default",
        "false/output_type_alone",
        "false/approval_required_discarded",
    )

    def connected(self, names):
        return names["agent"]
