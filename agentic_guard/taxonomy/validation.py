"""Checks parsed YAML against the schema, and says which entry and key are wrong."""

import difflib
import re
from collections.abc import Iterator, Mapping, Set
from typing import Any, get_args

import msgspec

from agentic_guard.taxonomy.lexicon import is_group, terms
from agentic_guard.taxonomy.schema import CallRow, Document, LibraryRow, NameRow, Row, ServerRow, listed

_WHERE = re.compile(r"(?P<problem>.*) - at (?:`key` in )?`\$\.?(?P<key>\w*).*`")


class InvalidTaxonomy(Exception):
    """What is wrong with a file, without the file's name."""


class InvalidRows(InvalidTaxonomy):
    """Every wrong entry, by its section and index. The message tells of the first."""

    def __init__(self, faults: Mapping[tuple[str, int], str]) -> None:
        super().__init__(next(iter(faults.values())))
        self.faults = faults


def validate(data: object, known_groups: Set[str]) -> Document:
    """The document in `data`. Its patterns may use the groups that earlier files define."""
    if data is None:
        return Document()
    if not isinstance(data, dict):
        raise InvalidTaxonomy("expected a mapping of sections, such as `sources:` and `sinks:`")
    _check_keys(data, Document, "unknown section")

    groups = _words(data.get("words"), known_groups)
    faults: dict[tuple[str, int], str] = {}
    sections: dict[str, Any] = {
        section: _rows(section, entries, known_groups | groups.keys(), faults)
        for section, entries in data.items()
        if section != "words" and entries is not None
    }
    if faults:
        raise InvalidRows(faults)
    return Document(words=groups, **sections)


def _words(table: object, known_groups: Set[str]) -> dict[str, list[str]]:
    if table is None:
        return {}
    if not isinstance(table, dict):
        raise InvalidTaxonomy("`words`: expected a mapping from a group's name to a list of words")
    groups: dict[str, Any] = {str(group): [] if members is None else members for group, members in table.items()}
    for group, members in groups.items():
        where = f"`words`, group `{group}`"
        if not isinstance(members, list):
            raise InvalidTaxonomy(f"{where}: expected a list of words")
        for member in members:
            if not isinstance(member, str):
                raise InvalidTaxonomy(f"{where}: {member!r} is not text (quote `no`, `on`, numbers and `{{group}}`)")
            if "{" in member and not is_group(member):
                raise InvalidTaxonomy(f"{where}: `{member}` must be words or one `{{group}}`")
            if is_group(member) and (problem := _pattern_problem(member, known_groups | groups.keys())):
                raise InvalidTaxonomy(f"{where}: {problem}")
    return groups


def _rows(section: str, entries: object, groups: Set[str], faults: dict[tuple[str, int], str]) -> list[Row]:
    if not isinstance(entries, list):
        raise InvalidTaxonomy(f"`{section}`: expected a list of entries, each starting with `- `")
    (row_type,) = get_args(Document.__annotations__[section])
    rows = []
    for index, entry in enumerate(entries):
        try:
            rows.append(_row(entry, row_type, groups))
        except InvalidTaxonomy as error:
            faults[section, index] = f"`{section}` entry {index + 1}{_label(entry)}: {error}"
    return rows


def _row(entry: object, row_type: type[Row], groups: Set[str]) -> Row:
    if not isinstance(entry, dict):
        raise InvalidTaxonomy("expected a mapping of keys to values")
    _check_keys(entry, row_type, "unknown key")
    try:
        row = msgspec.convert({key: value for key, value in entry.items() if value is not None}, row_type)
    except msgspec.ValidationError as error:
        where = _WHERE.fullmatch(str(error))
        raise InvalidTaxonomy(f"key `{where['key']}`: {where['problem']}" if where else str(error)) from error
    for key, problem in _problems(row, groups):
        raise InvalidTaxonomy(f"key `{key}`: {problem}")
    return row


def _problems(row: Row, groups: Set[str]) -> Iterator[tuple[str, str]]:
    """What the types cannot express."""
    if isinstance(row, NameRow) and (problem := _pattern_problem(row.pattern, groups)):
        yield "pattern", problem
    if isinstance(row, CallRow):
        if row.kind == "act" and row.level is None:
            yield "level", "kind `act` needs a level"
        if row.kind == "escape" and not row.protects:
            yield "protects", "kind `escape` needs the dangers that it protects from"
        if any(isinstance(position, int) and position < 0 for position in row.argument):
            yield "argument", "positions count from 0"
    if isinstance(row, ServerRow) and any("://" in name for name in listed(row.server)):
        yield "server", "write a URL without its scheme"
    if isinstance(row, LibraryRow | ServerRow):
        for name in row.harmless:
            if name in (*row.sources, *row.sinks, *row.private, *row.outlets):
                yield "harmless", f"`{name}` is in another list too"


def _pattern_problem(pattern: str, groups: Set[str]) -> str | None:
    found = terms(pattern)
    references = [term[1:-1] for term in found if is_group(term)]
    if not found:
        return "it has no words"
    if not pattern.count("{") == pattern.count("}") == len(references):
        return "its braces do not pair up"
    unknown = next((group for group in references if group not in groups), None)
    return None if unknown is None else f"`words` has no group `{unknown}`{suggestion(unknown, groups)}"


def _check_keys(mapping: dict[Any, Any], struct: type[msgspec.Struct], problem: str) -> None:
    for key in mapping:
        if key not in struct.__struct_fields__:
            valid = struct.__struct_fields__
            raise InvalidTaxonomy(f"{problem} `{key}`{suggestion(str(key), set(valid))} (valid: {', '.join(valid)})")


def suggestion(wrong: str, valid: Set[str]) -> str:
    return "".join(f"; did you mean `{near}`?" for near in difflib.get_close_matches(wrong, sorted(valid), n=1))


def _label(entry: object) -> str:
    name = entry.get("pattern") or entry.get("call") or entry.get("server") if isinstance(entry, dict) else entry
    if isinstance(name, list) and name:
        name = name[0]
    return f" (`{name}`)" if isinstance(name, str) else ""
