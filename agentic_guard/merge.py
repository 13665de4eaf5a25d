"""One result from many instantiations: each agent and each finding once for its place."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from agentic_guard.ir import Agent, Diagnostic, Location, Step, Tool
from agentic_guard.results import Finding, ScanResult, owner

_NAME = re.compile(r"`([^`]+)`")


def merge(
    root: Path,
    files: Collection[str],
    agents: Iterable[Agent],
    findings: Iterable[Finding],
    diagnostics: Iterable[Diagnostic],
) -> ScanResult:
    """Only agents in `files` are reported: the others belong to code that the target merely imports."""
    scanned = set(files)
    merged = _by_place(agent for agent in agents if agent.location.file in scanned)
    in_use = _servers_in_use(merged)
    kept = _distinct(
        each
        for each in findings
        if each.agent_location.file in scanned and not (each.rule_id == "IG001" and each.agent_location in in_use)
    )
    gaps = (_gap(agent, step) for agent in merged for step in agent.unresolved)
    return ScanResult(
        root,
        len(scanned),
        tuple(sorted(_fingerprinted(root, kept), key=lambda each: -each.severity.rank)),
        tuple(each for each in merged if not each.is_server),
        tuple(
            sorted({*diagnostics, *gaps}, key=lambda each: (each.file, each.cell or 0, each.line or 0, each.message))
        ),
        tuple(each for each in merged if each.is_server),
    )


def _servers_in_use(agents: Collection[Agent]) -> set[Location]:
    """A server's IG001 is a guess at its clients. Where the scan has one, that agent's own findings say more."""
    held = {tool.location for agent in agents if not agent.is_server for tool in agent.tools}
    return {each.location for each in agents if each.is_server and any(tool.location in held for tool in each.tools)}


def _gap(agent: Agent, unresolved: Step) -> Diagnostic:
    at, message = unresolved.location, f"{agent.title} has tools that are not known: {unresolved.message}"
    names = ", ".join(_NAME.findall(unresolved.message))
    return Diagnostic(at.file, message, "tools", at.line, at.cell, agent.name, names)


def _by_place(agents: Iterable[Agent]) -> list[Agent]:
    places: dict[Location, list[Agent]] = {}
    for agent in agents:
        places.setdefault(agent.location, []).append(agent)
    return [
        replace(
            same[0],
            tools=_tools(tool for each in same for tool in each.tools),
            prompts=tuple(dict.fromkeys(prompt for each in same for prompt in each.prompts)),
            unresolved=tuple(dict.fromkeys(step for each in same for step in each.unresolved)),
            false_gates=tuple(dict.fromkeys(gate for each in same for gate in each.false_gates)),
            mitigations=tuple(dict.fromkeys(defence for each in same for defence in each.mitigations)),
            links=tuple(dict.fromkeys(link for each in same for link in each.links)),
        )
        for _, same in sorted(places.items(), key=lambda pair: pair[0].order)
    ]


def _tools(tools: Iterable[Tool]) -> tuple[Tool, ...]:
    """Each tool once, as it is where it is most exposed."""
    found: dict[Hashable, Tool] = {}
    for tool in tools:
        key = tool.name, tool.location
        found[key] = max(
            found.get(key, tool), tool, key=lambda each: (not each.gate, each.sink.level.rank if each.sink else -1)
        )
    return tuple(found.values())


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    """The worst finding for each rule, place and subject, in the order of the code."""
    found: dict[Hashable, Finding] = {}
    for each in sorted(findings, key=lambda each: (-each.severity.rank, -each.confidence.rank, len(each.trace))):
        # A prompt has one finding, for its worst origin.
        found.setdefault((each.rule_id, each.location, None if each.rule_id == "IG002" else each.subject), each)
    return sorted(found.values(), key=lambda each: (each.location.order, each.rule_id, each.subject))


def _fingerprinted(root: Path, findings: Iterable[Finding]) -> Iterator[Finding]:
    seen: Counter[str] = Counter()
    for each in findings:
        file = Path(os.path.relpath(each.location.file, root)).as_posix()
        identity = "\0".join([each.rule_id, file, owner(each), each.subject])
        seen[identity] += 1
        digest = hashlib.sha256(f"{identity}\0{seen[identity]}".encode(errors="backslashreplace"))
        yield replace(each, fingerprint=digest.hexdigest()[:32])
