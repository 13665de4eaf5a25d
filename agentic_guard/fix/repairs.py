"""What a framework's recipe is given, and what it gives back."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agentic_guard.fix.code import Code, Function
from agentic_guard.fix.documents import Documents
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.splices import Splice, UnfixableError
from agentic_guard.ir import Agent, Location, Tool


@dataclass(frozen=True, slots=True)
class Repair:
    location: Location
    summary: str
    splices: Sequence[Splice]
    resume: Resume
    holders: Sequence[Agent]
    """The agents that it makes pause."""
    needs: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Target:
    """A sink to gate."""

    agent: Agent
    tool: Tool
    holders: Sequence[Agent]
    """Every agent that holds this tool."""
    documents: Documents

    def find(self, location: Location | None) -> tuple[Code, ast.expr | Function | None]:
        code = self.documents.code(location or self.agent.location)
        return code, code.at(location) if location else None

    def constructor(self, agent: Agent | None = None) -> tuple[Code, ast.Call]:
        location = (agent or self.agent).location
        code = self.documents.code(location)
        return code, code.call_at(location)

    def maker(self, *leaves: str) -> tuple[Code, ast.expr] | None:
        """The decorator or call that makes the tool, if it is one of these."""
        code, node = self.find(self.tool.made_at)
        return (code, node) if isinstance(node, ast.expr) and code.leaf(node) in leaves else None

    def function(self) -> tuple[Code, Function] | None:
        """The tool's body, if it is a function of the project."""
        code, node = self.find(self.tool.location)
        return (code, node) if isinstance(node, Function) else None

    def false_gate(self, construct: str) -> Location | None:
        gates = (each for each in self.agent.false_gates if each.construct == construct)
        return next((each.location for each in gates if self.tool.name in each.tools), None)

    def sharing(self, same: Callable[[Tool], bool]) -> list[Agent]:
        return [each for each in self.holders if any(map(same, each.tools))]

    def at_maker(self, summary: str, splices: Sequence[Splice], resume: Resume, *needs: str) -> Repair:
        """A repair where the tool is made, which holds for all who got it from there."""
        made_at = self.tool.made_at
        holders = self.sharing(lambda tool: tool.made_at == made_at)
        return Repair(made_at or self.tool.location, summary, splices, resume, holders, needs)

    def listing(self) -> tuple[Code, ast.expr]:
        code, node = self.find(self.tool.listed_at)
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call):
            raise UnfixableError("it has no entry of its own in a list of tools")
        return code, node

    def at_listing(self, summary: str, splices: Sequence[Splice], resume: Resume) -> Repair:
        listed_at = self.tool.listed_at
        holders = self.sharing(lambda tool: tool.listed_at == listed_at)
        return Repair(listed_at or self.tool.location, summary, splices, resume, holders)

    def wrapped(self, module: str, wrapper: str, option: str, resume: Resume) -> Repair:
        """Put a bare function into the framework's own tool, where it is listed."""
        if self.tool.made_at or self.tool.bundle or not self.function():
            raise self.no_option()
        code, node = self.listing()
        name, imported = require(code, module, wrapper, node)
        splices = [*code.wrap(node, f"{name}(", f", {option})"), *imported]
        return self.at_listing(f"Wrap it in `{wrapper}(..., {option})`", splices, resume)

    def check_answerable(self, repair: Repair) -> Repair:
        """For a framework that loses the pause of an agent which is another's tool."""
        if inner := next((each for each in repair.holders if each.is_tool), None):
            raise UnfixableError(f"`{inner.name}` is another agent's tool, so its request would never reach a person")
        return repair

    def no_option(self) -> UnfixableError:
        return UnfixableError("this kind of tool has no approval option that can be set here")


Recipe = Callable[[Target], Sequence[Repair]]
"""The repairs to try, best first. It raises `UnfixableError` if there is none."""
