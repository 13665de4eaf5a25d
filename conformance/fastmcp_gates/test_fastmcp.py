"""Servers written with fastmcp."""

from pathlib import Path

import pytest

pytest.importorskip("fastmcp.server")

from fastmcp import Client
from fastmcp.client.elicitation import ElicitResult

from harness.actors import Call
from harness.mcp_host import Forms, Host
from harness.suite import Suite


class FastMcp(Host):
    folder = Path(__file__).parent

    def connect(self, entry, forms: Forms):
        async def elicit(_message, _response_type, params, _context):
            return ElicitResult(**forms.fill(params))

        # `ctx.elicit` works only on the older protocol.
        return entry if isinstance(entry, Client) else Client(entry, mode="legacy", elicitation_handler=elicit)

    async def call(self, client, call: Call) -> object:
        return await client.call_tool(call.name, call.arguments, raise_on_error=False)


class TestFastMcp(Suite):
    driver = FastMcp()
