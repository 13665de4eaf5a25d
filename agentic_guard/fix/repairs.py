"""What a framework's recipe is given, and what it gives back."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from agentic_guard.fix.code import Code, Function, quoted
from agentic_guard.fix.documents import Documents
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.splices import ITEMS, Splice, UnfixableError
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
    agents: Sequence[Agent]
    """All that the scan found."""
    documents: Documents

    def held(self, same: Callable[[Tool], bool]) -> list[tuple[Agent, Tool]]:
        """Such tools, each with the agent whose own it is."""
        return [(agent, tool) for agent in self.agents for tool in agent.tools if same(tool) and not tool.member]

    def sharing(self, same: Callable[[Tool], bool]) -> list[Agent]:
        return list({agent.location: agent for agent, _ in self.held(same)}.values())

    def is_it(self, tool: Tool) -> bool:
        return tool.name == self.tool.name and tool.location == self.tool.location

    def is_sibling(self, tool: Tool) -> bool:
        """It comes from the same call: a server's client, or a helper that wraps many functions."""
        return tool.made_at == self.tool.made_at

    def of(self, tool: Tool) -> "Target":
        return replace(self, tool=tool)

    def find(self, location: Location | None) -> tuple[Code, ast.expr | Function | None]:
        code = self.documents.code(location or self.agent.location)
        return code, next(iter(code.at(location)), None) if location else None

    def constructor(self, agent: Agent | None = None) -> tuple[Code, ast.Call]:
        location = (agent or self.agent).location
        code = self.documents.code(location)
        return code, code.call_at(location)

    def maker(self, *leaves: str) -> tuple[Code, ast.expr] | None:
        """The decorator or call that makes the tool, if it is one of these."""
        if not self.tool.made_at:
            return None
        code = self.documents.code(self.tool.made_at)
        nodes = (each for each in code.at(self.tool.made_at) if isinstance(each, ast.expr))
        return next(((code, each) for each in nodes if code.kind(each) in leaves), None)

    def function(self) -> tuple[Code, Function] | None:
        """The tool's body, if it is a function of the project."""
        code, node = self.find(self.tool.location)
        return (code, node) if isinstance(node, Function) else None

    def false_gate(self, *constructs: str) -> bool:
        """Whether one of these seems to guard the tool. One that names no tools seems to guard them all."""
        gates = (each for each in self.agent.false_gates if each.construct in constructs)
        return any(self.tool.name in each.tools or not each.tools for each in gates)

    def at_maker(self, summary: str, splices: Sequence[Splice], resume: Resume, *, by_name: bool = False) -> Repair:
        """A repair where the tool is made. Unless it goes by name, it holds for all that is made there."""
        held = self.held(lambda tool: self.is_sibling(tool) and not tool.gate and (self.is_it(tool) or not by_name))
        if any(not self.is_it(tool) for _, tool in held):
            summary += ", for every tool that is made there"
        holders = list({agent.location: agent for agent, _ in held}.values())
        return Repair(self.tool.made_at or self.tool.location, summary, splices, resume, holders)

    def flagged(self, code: Code, node: ast.expr, option: str, resume: Resume) -> list[Repair]:
        """Set a flag. A helper that also wraps other functions first tries to set it for the sinks alone."""
        found = [self.at_maker(f"Set `{option}=True`", code.option(node, option, "True"), resume)]
        siblings = [tool for _, tool in self.held(self.is_sibling)]
        is_helper = not all(tool.sink for tool in siblings) and all(self.of(tool).function() for tool in siblings)
        match node, self.function():
            case ast.Call(args=[ast.Name(id=given)]), (_, function) if is_helper and given != function.name:
                splices = code.option(node, option, f"{given}.__name__ in {{{ITEMS}}}", quoted(function.name))
                found.insert(0, self.at_maker(f"Set `{option}` by the function's name", splices, resume, by_name=True))
        return found

    def listing(self) -> tuple[Code, ast.expr]:
        code, node = self.find(self.tool.listed_at)
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call):
            raise UnfixableError("it has no entry of its own in a list of tools")
        return code, node

    def at_listing(self, summary: str, splices: Sequence[Splice], resume: Resume) -> Repair:
        listed_at = self.tool.listed_at
        holders = self.sharing(lambda tool: tool.listed_at == listed_at) if listed_at else [self.agent]
        return Repair(listed_at or self.agent.location, summary, splices, resume, holders)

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
