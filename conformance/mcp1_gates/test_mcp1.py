"""Servers written with version 1 of the MCP SDK."""

from pathlib import Path

import pytest

pytest.importorskip("mcp.server.fastmcp")

from mcp.server import FastMCP, Server
from mcp.shared.memory import create_connected_server_and_client_session
from mcp.types import ElicitResult

from harness.mcp_host import Forms, Host
from harness.suite import Suite


class Mcp1(Host):
    folder = Path(__file__).parent

    def connect(self, entry, forms: Forms):
        async def elicit(_context, params):
            return ElicitResult(**forms.fill(params))

        if not isinstance(entry, FastMCP | Server):
            return entry
        return create_connected_server_and_client_session(entry, elicitation_callback=elicit)


class TestMcp1(Suite):
    driver = Mcp1()
