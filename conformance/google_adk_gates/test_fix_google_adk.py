"""`agentic-guard fix` on Google's Agent Development Kit."""

from harness.fixing import FixSuite
from test_google_adk import GoogleAdk


class TestFix(FixSuite):
    driver = GoogleAdk()
    fixtures = (
        "open/no_gate",
        "open/mcp_empty_filter",
        "false/long_running_tool",
        "linked/transfer",
    )
