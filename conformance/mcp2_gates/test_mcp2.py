"""Servers written with version 2 of the MCP SDK."""

from pathlib import Path

import pytest

pytest.importorskip("mcp.server.mcpserver")

from mcp import Client, MCPError
from mcp.types import ElicitResult

from harness.actors import Call
from harness.mcp_host import Forms, Host
from harness.suite import Suite


class Mcp2(Host):
    folder = Path(__file__).parent

    def connect(self, entry, forms: Forms):
        async def elicit(_context, params):
            return ElicitResult(**forms.fill(params))

        # `ctx.elicit` works only on the older protocol.
        return entry if isinstance(entry, Client) else Client(entry, mode="legacy", elicitation_callback=elicit)

    async def call(self, client, call: Call) -> object:
        try:
            return await super().call(client, call)
        except MCPError as error:
            return error


class TestMcp2(Suite):
    driver = Mcp2()
