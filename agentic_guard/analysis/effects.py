"""What one library call does, given which of its arguments a model chooses."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from agentic_guard.analysis.provenance import Provenance, Root, dangerous_argument, is_write, library_tool, short
from agentic_guard.analysis.shapes import chain, flatten, is_constant, narrow
from agentic_guard.interpret.spelling import HOLE, spell
from agentic_guard.interpret.values import UNNAMED, Call, Const, Map, Seq, Slot, Symbol, Text, Value
from agentic_guard.ir import Danger, Severity
from agentic_guard.taxonomy import CallRow, Taxonomy

_SQL_LEVELS = {
    **dict.fromkeys(["insert", "update", "replace", "upsert", "merge"], Severity.MEDIUM),
    **dict.fromkeys(["delete", "drop", "truncate"], Severity.HIGH),
}
_FIXED_HOST = re.compile(rf"(\w+://)?[^{HOLE}/]+(?<!:)/")


@dataclass(frozen=True, slots=True)
class Effect:
    call: Call
    kind: str
    reason: str
    """Completes 'it calls `x` ...'."""
    level: Severity | None = None
    """None where it changes nothing."""
    danger: Danger | None = None
    chosen: tuple[Root, ...] = ()
    """What decides the dangerous argument."""
    incidental: bool = False
    """It writes to a place that the code chose, as a cache or a log does."""
    through_shell: bool = False

    @property
    def description(self) -> str:
        return f"it calls `{short(self.call)}` {self.reason}".rstrip()


class Effects:
    """Reads the calls of one run of a function."""

    def __init__(
        self, provenance: Provenance, taxonomy: Taxonomy, calls: Sequence[Call], is_model: Callable[[Root], bool]
    ) -> None:
        self._provenance = provenance
        self._taxonomy = taxonomy
        self._calls = calls
        self._is_model = is_model

    def all(self) -> list[Effect]:
        rows = ((call, self._taxonomy.call(call.name)) for call in self._calls)
        found = (self._effect(call, row) if row else self._library_tool(call) for call, row in rows)
        return [effect for effect in found if effect]

    def _library_tool(self, call: Call) -> Effect | None:
        row = library_tool(self._taxonomy, call)
        if row and row.sinks and (chosen := self.chosen(*call.arguments, call.receiver)):
            level = max(map(Severity, row.sinks.values()), key=lambda each: each.rank)
            kind: Literal["code", "act"] = "code" if level is Severity.CRITICAL else "act"
            return Effect(
                call, kind, "with text that the model writes", level, "code" if kind == "code" else None, chosen
            )
        return Effect(call, "source", "") if row and row.sources else None

    def chosen(self, *values: Value | None, danger: str | None = None) -> tuple[Root, ...]:
        roots = (root for value in values for root in self._provenance.origins(value, danger=danger or "choice"))
        return tuple(root for root in roots if self._is_model(root))

    def _effect(self, call: Call, row: CallRow) -> Effect | None:
        argument = dangerous_argument(call, row)
        level = Severity(row.level) if row.level else None
        match row.kind:
            case "shell":
                return self._shell(call, argument, level or Severity.CRITICAL)
            case "deserialize" if any("Safe" in getattr(each, "name", "") for each in call.arguments):
                return None
            case "code" | "deserialize" if chosen := self.chosen(argument):
                return Effect(
                    call, row.kind, "on text that the model writes", level or Severity.CRITICAL, row.kind, chosen
                )
            case "sql" if argument:
                return self._sql(call, argument)
            case "open" | "read" | "write" | "delete":
                return self._file(call, row, argument, level)
            case "fetch" | "post" | "request":
                return self._http(call, row, argument, level)
            case "send":
                return self._send(call, argument, level)
            case "act" if call.name.startswith("sql") and call.leaf == "commit" and not self._edits(call.package):
                return None
            case "act":
                chosen = self.chosen(argument) if argument else self._recipients(*call.arguments)
                level = level or Severity.HIGH
                incidental = level is Severity.MEDIUM and not chosen
                return Effect(call, "act", f"({row.rationale})" * bool(row.rationale), level, None, chosen, incidental)
            case "remember":
                return Effect(call, "remember", "to write long-term memory", Severity.MEDIUM, incidental=True)
            case "source" if self._provenance.is_own_index(call.receiver):
                return Effect(call, "records", "")
            case "source" | "records" | "recall" | "model" | "state":
                return Effect(call, row.kind, "")
        return None

    def _edits(self, package: str) -> bool:
        """Whether the code assigns to an object of an ORM, which a commit then writes."""
        made = [call for call in self._calls if call.package == package]
        return any(each.stores for call in made for each in (call, *(call.members or {}).values()))

    def _shell(self, call: Call, command: Value | None, level: Severity) -> Effect:
        listed = all(type(each) is Seq for each in narrow(command)) or call.leaf.endswith("_exec")
        through_shell = not is_constant(call.kwargs.get("shell"), False) and (
            "shell" in call.kwargs or (call.package != "subprocess" and not listed) or "output" in call.leaf[:9]
        )
        words = [item.value for item in flatten(*call.args if call.leaf.endswith("_exec") else [command])]
        spelt = " ".join(map(spell, words))
        program = spelt.split(" ")[0].rpartition("/")[2]
        chosen = self.chosen(*words[: 1 if listed and not through_shell else None], danger="shell")
        if not chosen and any(self._taxonomy.mentions(word, "interpreter") for word in self._programs(spelt)):
            # An interpreter runs what the model puts in its arguments or input, or in a file written for it.
            script = any(word.endswith((".py", ".js", ".sh")) and HOLE not in word for word in spelt.split(" ")[1:2])
            written = [each.args[0] for each in self._calls if each.leaf.startswith("write") and each.args]
            chosen = self.chosen(*written, *[] if script else [*words, call.kwargs.get("input")])
        if not chosen:
            return Effect(call, "fixed command", "with a fixed command")
        if program in ("docker", "podman") and not through_shell:
            return Effect(call, "sandbox", "to run the model's code in a container", Severity.MEDIUM, None, chosen)
        return Effect(
            call, "shell", "with a command that the model writes", level, "shell", chosen, False, through_shell
        )

    @staticmethod
    def _programs(command: str) -> list[str]:
        words = [word.rpartition("/")[2] for word in command.split(" ")]
        launched = words[0] in ("docker", "podman", "uv", "env", "sudo", "timeout", "poetry", "conda")
        return [word for word in words[: None if launched else 1] if "." not in word.rstrip("0123456789.")]

    def _sql(self, call: Call, statement: Value) -> Effect | None:
        for each in narrow(statement):
            if type(each) is Call and each.leaf in ("text", "SQL") and each.args:
                statement = each.args[0]
            elif isinstance(each, Symbol) and each.package in ("sqlalchemy", "sqlmodel"):
                # The query builder binds its values.
                level = next((_SQL_LEVELS[part] for part in each.name.split(".") if part in _SQL_LEVELS), None)
                return Effect(call, "sql", "to change records", level, incidental=level is Severity.MEDIUM)
        chosen, text = self.chosen(statement, danger="sql"), spell(statement).strip().lower()
        if chosen and text.startswith(HOLE):
            hints = " ".join([call.name, *(root.label for root in chosen)]).lower()
            if call.package == UNNAMED and not re.search("sql|quer|statement|cursor", hints):
                return None
            return Effect(call, "sql", "with SQL that the model writes", Severity.HIGH, "sql", chosen)
        level = _SQL_LEVELS.get(text.split(None, 1)[0] if text else "")
        reason = f"to {text.split(None, 1)[0]} records" if level else ""
        return Effect(call, "sql", reason, level, "sql" if chosen else None, chosen, level is Severity.MEDIUM)

    def _file(self, call: Call, row: CallRow, path: Value | None, level: Severity | None) -> Effect:
        kind: str = row.kind
        if kind == "open":
            mode = spell(call.argument(0 if path is call.receiver else 1, "mode"))
            kind = "write" if re.search("[wax+]", mode) else "read"
        chosen = self.chosen(path)
        danger: Danger | None = "path" if chosen and self.chosen(path, danger="path") else None
        where = "a path that the model chooses" if chosen else "a fixed path"
        if kind == "read":
            return Effect(call, kind, f"to read {where}", None, danger, chosen)
        level = level or (Severity.HIGH if kind == "delete" and chosen else Severity.MEDIUM)
        return Effect(call, kind, f"to {kind} {where}", level, danger, chosen, incidental=not chosen)

    def _http(self, call: Call, row: CallRow, url: Value | None, level: Severity | None) -> Effect:
        spelt = spell(url)
        based = any(type(link) is Call and "base_url" in link.kwargs for link in chain(call))
        host = () if _FIXED_HOST.match(spelt) or based else self.chosen(*_host(url), danger="url")
        danger: Danger | None = "url" if host else None
        address = spelt.replace(HOLE, " ")
        if not is_write(call, row) or (not host and self._taxonomy.mentions(address, "query")):
            return Effect(call, "fetch", "with a URL that the model chooses" if host else "", None, danger, host)
        if host:
            return Effect(call, "post", "to a URL that the model chooses", level or Severity.HIGH, danger, host)
        if self._taxonomy.mentions(address, "messaging"):
            return self._send(call, None, level)
        if call.leaf == "delete":
            return Effect(call, "post", "to delete through an API", level or Severity.HIGH)
        return Effect(call, "post", "to a fixed URL", level or Severity.LOW, chosen=self._recipients(*call.arguments))

    def _send(self, call: Call, argument: Value | None, level: Severity | None) -> Effect:
        parts = self._provenance.parts(argument, Slot)
        wrapped = argument is None or any(self._keyed(part) for part in parts)
        chosen = self._recipients(call if argument is None else argument) if wrapped else self.chosen(argument)
        if chosen:
            return Effect(call, "send", "with a recipient that the model chooses", level or Severity.HIGH, None, chosen)
        return Effect(call, "send", "with a recipient that the code fixes", Severity.LOW)

    def _keyed(self, value: Value) -> list[Value]:
        """What a message object or payload holds under keys that name a recipient."""
        pairs: list[tuple[object, Value]] = []
        if type(value) is Map:
            pairs = list(value.entries.items())
        elif isinstance(value, Symbol):
            pairs = [(store.key, store.value) for store in value.stores or ()]
            if type(value) is Call:
                pairs += [*value.kwargs.items(), *((value.leaf, each) for each in value.args[:1] if value.leaf == "To")]
        return [held for key, held in pairs if isinstance(key, str) and self._taxonomy.names_recipient(key)]

    def _recipients(self, *values: Value) -> tuple[Root, ...]:
        inner = [each for value in values for each in (value.arguments if type(value) is Call else ())]
        # A graph's state has keys such as `email` too, and they address nothing.
        parts = [*values, *(part for value in (*values, *inner) for part in self._provenance.parts(value, Slot))]
        keyed = self.chosen(*(held for part in dict.fromkeys(parts) for held in self._keyed(part)))
        # A parameter called `to_email` that goes into the message is its recipient, under whatever key.
        return keyed or tuple(root for root in self.chosen(*values, *inner) if self._addresses(root))

    def _addresses(self, root: Root) -> bool:
        return root.kind == "argument" and self._taxonomy.mentions(root.label, "addressee")


def _host(url: Value | None) -> Iterator[Value]:
    """The parts of a URL that can name its host. A value at the very start is taken to be all of it."""
    for each in narrow(url):
        parts = each.parts if type(each) is Text else (each,)
        if parts and type(parts[0]) is not Const:
            yield parts[0]
        else:
            yield from takewhile(lambda part: not re.search("[/?#]", spell(part).replace("://", "")), parts)


def as_low(effect: Effect, reason: str) -> Effect:
    return replace(effect, level=Severity.LOW, danger=None, reason=reason)
