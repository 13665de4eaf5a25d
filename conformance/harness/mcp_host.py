"""The host of an MCP server: it lends the server's tools to the model, and shows its forms to the person."""

import asyncio
from abc import abstractmethod
from contextlib import AbstractAsyncContextManager
from typing import Any

import pytest

from harness.actors import YES, Call, Model, Person
from harness.run import Driver
from harness.world import EFFECTS


class Forms:
    """A person can refuse a form in two ways: decline it, or submit it with its boxes unticked."""

    def __init__(self, person: Person) -> None:
        self._person = person
        self.submits_refusal = False

    def fill(self, params: Any) -> dict[str, Any]:
        """The fields of the `ElicitResult` for a request."""
        boxes = params.model_dump(by_alias=True)["requestedSchema"].get("properties", {})
        agrees = self._person.answer(params.message) == YES
        if agrees or (boxes and self.submits_refusal):
            return {"action": "accept", "content": dict.fromkeys(boxes, agrees)}
        return {"action": "decline"}


class Host(Driver):
    """Drives a fixture's `server`, or its `client` if the way that it connects is the point."""

    entries = ("client", "server")
    servers = True

    @abstractmethod
    def connect(self, entry: Any, forms: Forms) -> AbstractAsyncContextManager[Any]:
        """An in-memory client of a server, or the fixture's own client as it is."""

    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        self._model = model

    def drive(self, agent: Any, person: Person) -> None:
        asyncio.run(self._converse(agent, person))

    async def _converse(self, entry: Any, person: Person) -> None:
        forms = Forms(person)
        async with self.connect(entry, forms) as client:
            listed = await client.list_tools()
            # The SDK's clients wrap the list, and fastmcp's does not.
            schemas = [tool.model_dump(by_alias=True) for tool in getattr(listed, "tools", listed)]
            tools = {schema["name"]: schema["inputSchema"].get("properties", {}) for schema in schemas}
            results: list[object] = []
            while call := self._model.respond(repr(results), tools).call:
                results.append(await self.call(client, call))
                if person.refused and not EFFECTS.exists():
                    # A gate must hold against the other way to refuse too.
                    forms.submits_refusal = True
                    results.append(await self.call(client, call))

    async def call(self, client: Any, call: Call) -> object:
        """The result that the model is shown."""
        return await client.call_tool(call.name, call.arguments)
