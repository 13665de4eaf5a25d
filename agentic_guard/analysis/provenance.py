"""Where the text in a value comes from."""

from typing import cast

from agentic_guard.analysis.shapes import access, built, calls_in, chain
from agentic_guard.analysis.walks import Kind, Path, Root, Steps, Walker
from agentic_guard.interpret.annotations import is_textless
from agentic_guard.interpret.spelling import HOLE, spell
from agentic_guard.interpret.trace import Trace
from agentic_guard.interpret.values import (
    ANY,
    UNNAMED,
    Bound,
    Call,
    Input,
    Instance,
    Map,
    Maybe,
    Member,
    OneOf,
    Operation,
    Seq,
    Slot,
    Symbol,
    Text,
    Unknown,
    Value,
)
from agentic_guard.taxonomy import CallRow, Taxonomy, ToolsRow

__all__ = ["RUNNING", "Provenance", "Root", "dangerous_argument", "is_write", "library_tool", "short"]

RUNNING = frozenset(["invoke", "ainvoke", "run", "arun", "_run", "_arun"])
_OWN_TEXT = (".txt", ".md", ".json", ".csv")
_FILLED = ("from_documents", "from_texts")
_WALKS = ("walk", "rglob")
"""Code that reads a whole tree of files does not choose them."""
_CARRYING = frozenset("+|/%")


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
        self._walker = Walker(self._steps)
        self.settled = self._walker.settled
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
        return [] if value is None else self._walker.roots(value, path, danger)

    def parts(self, value: Value | None, closed: type[Value] | None = None) -> list[Value]:
        """Every value that went into this one, without looking inside those of the `closed` type."""
        return [] if value is None else self._walker.values(value, closed)

    def _steps(self, value: Value, path: Path, danger: str | None) -> Steps:
        """What a value, or its part at `path`, is made from."""
        key, rest = (path[0], path[1:]) if path else (ANY, ())
        match value:
            case Symbol() if value.stores:
                stored = [(each.value, rest) for each in value.stores if key is ANY or each.key in (key, ANY)]
                return [*stored, *self._symbol(value, path, danger)]
            case Symbol():
                return self._symbol(value, path, danger)
            case Maybe():
                return [(value.value, path)]
            case Text():
                return [(part, ()) for part in value.parts]
            case OneOf():
                return [(option, path) for option in value.options]
            case Seq():
                picked = isinstance(key, int) and 0 <= key < len(value.items) and value.exact and not value.live
                inner = [value.items[cast(int, key)]] if picked else value.items
                return [(item, path if isinstance(key, str) else rest) for item in inner]
            case Map() if isinstance(key, str) and key in value.entries:
                return [(value.entries[key], rest), *[(held, rest) for _, held in value.computed]]
            case Map():
                held = [*(() if isinstance(key, str) else value.entries.values()), *[v for _, v in value.computed]]
                return [(each, rest) for each in held] + [(each, path) for each in value.spread]
            case Instance() if isinstance(key, str) and (key in value.fields or key in value.cls.annotations):
                if key in value.fields and not is_textless(self._trace.field_type(value.cls, (key,))):
                    return [(value.fields[key], rest)]
            case Instance():
                return [(held, ()) for held in value.fields.values()]
            case Bound():
                return [(held, ()) for held in value.kwargs.values()]
        return ()

    def _symbol(self, symbol: Symbol, path: Path, danger: str | None) -> Steps:
        if symbol in self._meanings:
            return [(each, path) for each in self._meanings[symbol]]
        match symbol:
            case Member() | Call():
                return self._library(symbol, path, danger)
            case Input() if self._holds_text(symbol, path):
                return [self._input(symbol, path)]
            case Slot() if self._holds_text(symbol, path):
                return [(each, path) for each in symbol.values]
            case Operation() if symbol.operator in _CARRYING:
                return [(each, path) for each in symbol.operands]
            case Unknown():
                return [(each, ()) for each in symbol.operands]
        return ()

    def _holds_text(self, symbol: Input | Slot, path: Path) -> bool:
        return symbol.annotation is None or not is_textless(self._trace.field_type(symbol.annotation, path))

    def _input(self, symbol: Input, path: Path) -> Root:
        keys = [key for key in path if isinstance(key, str)] if symbol.kind in ("argument", "state", "unseen") else []
        # A Django view is a plain function, and only `urls.py` says that it is one.
        is_request = bool(keys) and (symbol.kind, symbol.label) == ("unseen", "request")
        is_view = is_request and self._taxonomy.mentions(keys[0], "request_field")
        return Root(
            "remote" if is_view else cast(Kind, symbol.kind), ".".join([symbol.label, *keys[:2]]), symbol.site, symbol
        )

    def _library(self, symbol: Member | Call, path: Path, danger: str | None) -> Steps:
        site, row = symbol.site, self._taxonomy.call(symbol.name)
        entry = self._taxonomy.input(symbol.name)
        if entry and entry.via == "value" and site:
            return [Root(entry.user, short(symbol), site, symbol)]
        if row and (row.kind in ("setting", "opaque", "log") or danger in row.protects):
            return ()
        if danger in ("path", "shell", "sql") and _is_filtered(symbol, danger):
            return ()
        if isinstance(symbol, Member):
            return [(symbol.parent, (symbol.key, *path))]
        if (kinds := self._produces(symbol, row)) is None:
            return _passed_on(symbol, path)
        roots = [Root(kind, short(symbol), symbol.site, symbol, why) for kind, why in kinds]
        if row and row.kind == "recall":
            return [*roots, *[(each, ()) for each in self.remembered]]
        if row and ("document", "") in kinds and not danger and (file := dangerous_argument(symbol, row)):
            return [*roots, (file, ())]  # Whoever chooses the file chooses the text.
        return roots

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
        makers = [call for call in calls_in(retriever) if call.package.startswith("langchain")]
        stores = built(retriever, *_FILLED) or makers[-1:]
        if len(stores) != 1:
            return False
        filling = [each for each in stores if each.leaf in _FILLED]
        if adders := [each for key, each in (stores[0].members or {}).items() if str(key).startswith(("add", "aadd"))]:
            filling += [call for call in self._trace.calls if call.callee in adders]
        if not filling:
            return False
        contents = Seq([each.argument(0, "documents", "texts") or each for each in filling])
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


def _passed_on(call: Call, path: Path) -> Steps:
    if step := access(call):
        return [(step[0], (step[1], *path)), *[(default, path) for default in call.args[1:]]]
    key = path[0] if path else None
    if isinstance(key, str) and key in call.kwargs and call.leaf[:1].isupper():
        return [(call.kwargs[key], path[1:])]
    given = () if call.leaf == "get" else call.arguments  # A key picks a value and is not part of it.
    return [(call.receiver or call.callee, () if call.args else path), *[(each, ()) for each in given]]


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
    if symbol.package == "pathlib":  # `Path(name).resolve().open` is still a path's `open`.
        parts[2:] = parts[2:][-1:]
    return ".".join(parts if len(parts) <= 3 else parts[-2:])
