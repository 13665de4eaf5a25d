"""`agentic-guard fix` on LangGraph, LangChain and Deep Agents."""

import test_langgraph
from harness.fixing import FixSuite

pytestmark = test_langgraph.pytestmark


class TestFix(FixSuite):
    driver = test_langgraph.LangGraph()
    fixtures = (
        "open/no_gate",
        "open/hitl_sink_not_listed",
        "open/shell_default",
        "open/deep_filesystem_backend",
        "open/sink_not_bound",
        "open/graph_library_tool",
        "open/graph_node_sends",
        "open/subgraph_library_tool",
        "open/subgraph_called_by_node",
        "false/hitl_misspelt_name",
        "false/deep_subagent_other_map",
        "false/react_after_tools",
        "false/react_before_model",
        "false/agent_after_tools",
        "false/hitl_glob",
        "false/callback_on_executor",
        "crashes/react_before_tool_name",
        "crashes/agent_with_interrupt_on",
        "crashes/hitl_list",
    )
    ended_by_refusal = ("open/graph_node_sends", "false/react_before_model", "false/callback_on_executor")
