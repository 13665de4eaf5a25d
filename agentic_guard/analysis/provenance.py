"""Where the text in a value comes from."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from agentic_guard.analysis.shapes import access, built, calls_in, chain
from agentic_guard.interpret.annotations import is_textless
from agentic_guard.interpret.spelling import HOLE, spell
from agentic_guard.interpret.trace import Trace
from agentic_guard.interpret.values import (
    ANY,
    UNNAMED,
    Bound,
    Call,
    Const,
    Input,
    Instance,
    Map,
    Maybe,
    Member,
    OneOf,
    Operation,
    Seq,
    Site,
    Slot,
    Symbol,
    Text,
    Unknown,
    Value,
)
from agentic_guard.taxonomy import CallRow, Taxonomy, ToolsRow

Path = tuple[Hashable, ...]
Kind = Literal["remote", "local", "source", "document", "private", "model", "argument", "state", "file", "unseen"]
"""`document` is a file that someone chose, `file` one that the code chose, `argument` a tool's, and `state`
that of the agent that calls the tool."""

RUNNING = frozenset(["invoke", "ainvoke", "run", "arun", "_run", "_arun"])
_OWN_TEXT = (".txt", ".md", ".json", ".csv")
_WALKS = ("walk", "rglob")
"""Code that reads a whole tree of files does not choose them."""
_MAX_PATH = 4
_MAX_PATHS = 4
_CARRYING = frozenset("+|/%")


@dataclass(frozen=True, slots=True)
class Root:
    kind: Kind
    label: str
    site: Site
    symbol: Symbol
    reason: str = ""
    via: tuple[Site, ...] = ()
    """Where it was put into longer strings, in order."""

    def overlaps(self, other: "Root") -> bool:
        """Whether they are one value, or one is part of the other, as `args.to` is of `args`."""
        shorter, longer = sorted((f"{self.label}.", f"{other.label}."), key=len)
        return self.symbol is other.symbol and longer.startswith(shorter)


class _Visit(NamedTuple):
    value: Value
    path: Path
    via: tuple[Site, ...]


def dangerous_argument(call: Call, row: CallRow) -> Value | None:
    found = call.argument(*row.argument)
    return call.receiver if found is None and "self" in row.argument else found


def library_tool(taxonomy: Taxonomy, call: Call) -> ToolsRow | None:
    """The row of a library's tool that the code runs itself."""
    runs = call.leaf in RUNNING and call.receiver
    return taxonomy.library(call.receiver.name) if runs and call.receiver else None


class Provenance:
    def __init__(self, trace: Trace, taxonomy: Taxonomy) -> None:
        self._trace = trace
        self._taxonomy = taxonomy
        self._meanings: dict[Symbol, list[Value]] = {}
        self._chosen: dict[Call, bool] = {}
        self.remembered: list[Value] = []
        """All that the program writes to long-term memory."""

    def stands_for(self, call: Symbol, *values: Value) -> None:
        """Say what a library call returns, where a framework knows."""
        known = self._meanings.setdefault(call, [])
        known += [value for value in values if value not in known]

    def origins(self, value: Value | None, path: Path = (), danger: str | None = None) -> list[Root]:
        """The roots of the text in `value`, or in its part at `path`. Escaping against `danger` cleans it."""
        found: dict[Hashable, Root] = {}
        for each in self._walk(value, path, danger):
            if type(each) is Root:
                found.setdefault((each.kind, each.symbol, each.label), each)
        return list(found.values())

    def parts(self, value: Value | None, *closed: type[Value]) -> list[Value]:
        """Every value that went into this one, without looking inside those of the `closed` types."""
        return list(dict.fromkeys(each for each in self._walk(value, (), None, closed) if isinstance(each, Value)))

    def _walk(
        self, start: Value | None, path: Path, danger: str | None, closed: tuple[type[Value], ...] = ()
    ) -> Iterator[Value | Root]:
        seen: dict[Value, list[Path]] = {start: [path]} if start else {}
        queue = [_Visit(start, path, ())] if start else []
        for visit in queue:  # Breadth first, so that each root comes with its shortest way.
            value, _, via = visit
            yield value
            if type(value) in closed:
                continue
            if type(value) is Text and value.site not in via and len(via) < _MAX_PATH:
                via = (value.site, *via)
            for step in self._steps(visit, danger):
                if isinstance(step, Root):
                    yield step
                elif type(inner := step[0]) is not Const:
                    paths, onward = seen.setdefault(inner, []), step[1][:_MAX_PATH]
                    # In a cycle the paths would multiply. Past a few, only their first keys are told apart.
                    onward = onward[:1] if len(paths) > _MAX_PATHS else onward
                    if onward not in paths:
                        paths.append(onward)
                        queue.append(_Visit(inner, onward, via))
                else:
                    yield inner

    def _steps(self, visit: _Visit, danger: str | None) -> Iterator[tuple[Value, Path] | Root]:
        value, path = visit.value, visit.path
        key, rest = (path[0], path[1:]) if path else (ANY, ())
        match value:
            case Text():
                yield from ((part, ()) for part in value.parts)
            case OneOf():
                yield from ((option, path) for option in value.options)
            case Maybe():
                yield value.value, path
            case Seq():
                picked = isinstance(key, int) and 0 <= key < len(value.items) and value.exact and not value.live
                inner = [value.items[cast(int, key)]] if picked else value.items
                yield from ((item, path if isinstance(key, str) else rest) for item in inner)
            case Map():
                named = isinstance(key, str)
                yield from ((held, rest) for name, held in value.entries.items() if not named or name == key)
                yield from ((held, rest) for _, held in value.computed)
                if not (named and key in value.entries):
                    yield from ((each, path) for each in value.spread)
            case Instance():
                if isinstance(key, str) and (key in value.fields or key in value.cls.annotations):
                    if key in value.fields and not is_textless(self._trace.field_type(value.cls, (key,))):
                        yield value.fields[key], rest
                else:
                    yield from ((held, ()) for held in value.fields.values())
            case Bound():
                yield from ((held, ()) for held in value.kwargs.values())
            case Symbol():
                for store in value.stores or ():
                    if key is ANY or store.key in (key, ANY):
                        yield store.value, rest
                yield from self._symbol(value, visit, danger)

    def _symbol(self, symbol: Symbol, visit: _Visit, danger: str | None) -> Iterator[tuple[Value, Path] | Root]:
        path = visit.path
        if symbol in self._meanings:
            yield from ((each, path) for each in self._meanings[symbol])
            return
        match symbol:
            case Input() if not is_textless(self._trace.field_type(symbol.annotation, path)):
                keys = (
                    [key for key in path if isinstance(key, str)]
                    if symbol.kind in ("argument", "state", "unseen")
                    else []
                )
                label = ".".join([symbol.label, *keys[:2]])
                # A Django view is a plain function, and only `urls.py` says that it is one.
                is_view = (
                    (symbol.kind, symbol.label) == ("unseen", "request")
                    and bool(keys)
                    and self._taxonomy.mentions(keys[0], "request_field")
                )
                yield Root("remote" if is_view else cast(Kind, symbol.kind), label, symbol.site, symbol, via=visit.via)
            case Slot() if not (symbol.annotation and is_textless(self._trace.field_type(symbol.annotation, path))):
                yield from ((each, path) for each in symbol.values)
            case Operation() if symbol.operator in _CARRYING:
                yield from ((each, path) for each in symbol.operands)
            case Unknown():
                yield from ((each, ()) for each in symbol.operands)
            case Member() | Call():
                yield from self._library(symbol, visit, danger)

    def _library(self, symbol: Member | Call, visit: _Visit, danger: str | None) -> Iterator[tuple[Value, Path] | Root]:
        site, row = symbol.site, self._taxonomy.call(symbol.name)
        entry = self._taxonomy.input(symbol.name)
        if entry and entry.via == "value" and site:
            yield Root(entry.user, short(symbol), site, symbol, via=visit.via)
            return
        if row and (row.kind in ("setting", "opaque", "log") or danger in row.protects):
            return
        if danger in ("path", "shell", "sql") and _is_filtered(symbol, danger):
            return
        if type(symbol) is Call and (roots := self._produces(symbol, row)) is not None:
            yield from (Root(kind, short(symbol), symbol.site, symbol, why, visit.via) for kind, why in roots)
            if row and row.kind == "recall":
                yield from ((each, ()) for each in self.remembered)
            elif row and ("document", "") in roots and not danger and (path := dangerous_argument(symbol, row)):
                yield path, ()  # Whoever chooses the file chooses the text.
            return
        if step := access(symbol):
            yield step[0], (step[1], *visit.path)
            yield from ((default, visit.path) for default in getattr(symbol, "args", ())[1:])
        elif type(symbol) is Call:
            key = visit.path[0] if visit.path else None
            if isinstance(key, str) and key in symbol.kwargs and symbol.leaf[:1].isupper():
                yield symbol.kwargs[key], visit.path[1:]
                return
            yield symbol.receiver or symbol.callee, () if symbol.args else visit.path
            if symbol.leaf != "get":  # A key picks a value and is not part of it.
                yield from ((each, ()) for each in symbol.arguments)

    def _produces(self, call: Call, row: CallRow | None) -> list[tuple[Kind, str]] | None:
        """The new text that a call returns, or None if it only passes on what it is given."""
        if (approval := self._taxonomy.approval(call.name)) is not None:
            return [("local", "")] if approval.answer in ("text", "any") else []
        if row is None and (tools := library_tool(self._taxonomy, call)):
            return [("source", tools.rationale)] if tools.sources else []
        if row is None:
            # An unknown library's `fetch_unread_emails` is taken at its word.
            named = "_" in call.leaf and call.package != "builtins" and self._taxonomy.reads(call.leaf)
            verdict = self._taxonomy.classify(call.leaf) if named else None
            return [("source", verdict.reason)] if verdict and verdict.source and call.package != UNNAMED else None
        private: list[tuple[Kind, str]] = [("private", row.rationale)] if row.private else []
        match row.kind:
            case "source":
                return [] if self.is_own_index(call.receiver) else [("source", row.rationale), *private]
            case "fetch" | "post" | "request":
                return [("source", row.rationale), *private] if self.returns_prose(call, row) else []
            case "open" | "read":
                return [("document", ""), ("private", "")] if self._is_chosen(call, row) else [("file", "")]
            case "records" | "sql":
                return [("private", row.rationale)]
            case "escape" | "deserialize" | "code":
                return None
        return []

    def _is_chosen(self, call: Call, row: CallRow) -> bool:
        if call not in self._chosen:
            self._chosen[call] = False  # A file can name the next one.
            roots = self.origins(path := dangerous_argument(call, row))
            walked = any(type(each) is Call and each.leaf in _WALKS for each in self.parts(path, Slot))
            self._chosen[call] = walked or any(
                root.kind not in ("file", "private", "state", "unseen") for root in roots
            )
        return self._chosen[call]

    def is_own_index(self, retriever: Value | None) -> bool:
        """Whether a vector store holds only what the operator wrote: constants, and text files that the code names."""
        stores = built(retriever, "from_documents", "from_texts")
        if len(stores) != 1 or any(str(key).startswith(("add", "aadd")) for key in stores[0].members or ()):
            return False
        contents = stores[0].argument(0, "documents", "texts")
        calls = [part for part in self.parts(contents) if type(part) is Call]
        loaders = [call for each in calls for call in calls_in(each) if call.leaf.endswith(("Loader", "Reader"))]
        return (
            all(spell(call.argument(0, "file_path")).endswith(_OWN_TEXT) for call in loaders)
            and all(call.package.startswith(("langchain", "builtins", "pathlib", "json")) for call in calls)
            and all(root.kind == "file" or {*loaders} & {*chain(root.symbol)} for root in self.origins(contents))
        )

    def returns_prose(self, call: Call, row: CallRow) -> bool:
        """Whether a request brings in text, as against figures or a receipt."""
        url = spell(dangerous_argument(call, row)).replace(HOLE, " ").partition("?")[0]
        if is_write(call, row) and not self._taxonomy.mentions(url, "query"):
            return False
        return not self._taxonomy.mentions(url, "figures")


def _is_filtered(symbol: Member | Call, danger: str) -> bool:
    """Whether the project's own code has taken the dangerous characters out."""
    if isinstance(symbol, Member):
        return symbol.key is ANY and "isalnum" in (symbol.members or ())
    removed = spell(symbol.argument(0))
    if symbol.name == "re.sub":
        keeps_only = removed.startswith(("[^", r"\W")) and "/" not in removed
        return keeps_only or (danger == "path" and not removed.startswith("[^") and "/" in removed)
    return danger == "path" and symbol.leaf == "replace" and removed in ("/", ".")


def is_write(call: Call, row: CallRow) -> bool:
    if row.kind == "request":
        return spell(call.argument(0, "method")).upper() not in ("GET", "HEAD")
    return row.kind == "post"


def short(symbol: Symbol) -> str:
    """A library's name as a person would write it."""
    parts = symbol.name.removeprefix("builtins.").removeprefix("?.").split(".")
    return ".".join(parts if len(parts) <= 3 else parts[-2:])
