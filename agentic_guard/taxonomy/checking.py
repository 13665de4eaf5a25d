"""`taxonomy check`: finds the rows that load, and yet do not do what their author meant."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice, product
from pathlib import Path
from typing import NamedTuple

from agentic_guard.errors import UsageError
from agentic_guard.resources import shipped
from agentic_guard.taxonomy.catalog import server_key
from agentic_guard.taxonomy.entries import LOOKUPS, Entry, Layer, Place, Stack, places
from agentic_guard.taxonomy.lexicon import is_group, terms
from agentic_guard.taxonomy.schema import NameRow, ServerRow
from agentic_guard.taxonomy.validation import InvalidRows, InvalidTaxonomy, suggestion

_DOTTED = re.compile(r"(?=.*[.*])[^\s()\[\]]+")
_VERSIONED = re.compile(r"(?<=[^/])(@|==)(\d|latest$)")
# Groups multiply, so a pattern can spell millions of names.
_MOST_TRIES = 2000


class Problem(NamedTuple):
    place: Place
    message: str


class Checked(NamedTuple):
    path: Path
    problems: list[Problem]
    rows: int = 0
    examples: int = 0


def check(files: Sequence[Path]) -> list[Checked]:
    """Each file on top of the built-in one and those before it. The first that cannot be loaded is the last checked."""
    built_in = shipped("taxonomy.yaml")
    for path in files:
        try:
            path.open("rb").close()
        except OSError as error:
            raise UsageError(f"{path}: cannot read this taxonomy: {error.strerror}") from error
    own = [path for path in files if not path.samefile(built_in)]

    layers: list[Layer] = []
    refused = []
    for path in (built_in, *own):
        try:
            layers.append(Layer(path, layers))
        except InvalidTaxonomy as error:
            refused.append(Checked(path, _faults(path, error)))
            break
    first = 1 if len(own) == len(files) else 0
    return [_checked(layers, index) for index in range(first, len(layers))] + refused


def _faults(path: Path, error: InvalidTaxonomy) -> list[Problem]:
    if not isinstance(error, InvalidRows):
        return [Problem(Place(path), str(error))]
    found = places(path)
    return [Problem(found.get(key, Place(path)), message) for key, message in error.faults.items()]


def _checked(layers: Sequence[Layer], index: int) -> Checked:
    # Overriding is what a later file is for, so it has no say in whether this one is right.
    layer, stack = layers[index], Stack(layers[: index + 1])
    problems = [*_repeated_words(layer), *_unused_groups(layer, layers)]
    problems += _repeats(layer)
    for entry in layer.entries:
        found = [*_misspelt(entry), *_shadowed(entry, stack), *_examples(entry, stack)]
        if layer.built_in and isinstance(entry.row, NameRow) and not (entry.row.rationale and entry.row.match):
            found.append(f"`{entry.row.pattern}` is built in, so it needs a `rationale` and `match` examples")
        problems += (Problem(entry.place, message) for message in found)
    problems.sort(key=lambda problem: problem.place.line or 0)
    examples = sum(len(entry.row.match) + len(entry.row.no_match) for entry in layer.entries)
    return Checked(layer.path, problems, len(layer.entries), examples)


def _repeated_words(layer: Layer) -> Iterator[Problem]:
    for group, members in layer.document.words.items():
        seen: dict[str, str] = {}
        for member in members:
            if (key := "".join(terms(member))) in seen:
                yield Problem(layer.place("words", group), f"duplicate: in `{group}`, `{member}` repeats `{seen[key]}`")
            seen.setdefault(key, member)


def _unused_groups(layer: Layer, layers: Sequence[Layer]) -> Iterator[Problem]:
    """A misspelt name makes a new group, where it was meant to extend one. The analyzer itself uses built-in ones."""
    if layer.built_in:
        return
    texts = [pattern for each in layers for entry in each.entries for pattern in entry.patterns]
    texts += (member for each in layers for members in each.document.words.values() for member in members)
    for group in layer.document.words:
        if group not in layer.known_groups and not any(f"{{{group}}}" in text for text in texts):
            message = f"unused: no pattern refers to the new group `{group}`{suggestion(group, layer.known_groups)}"
            yield Problem(layer.place("words", group), message)


def _repeats(layer: Layer) -> Iterator[Problem]:
    seen: dict[Hashable, str] = {}
    for entry in layer.entries:
        for pattern in entry.patterns:
            claims = _claims(entry, pattern)
            if earlier := next((seen[claim] for claim in claims if claim in seen), None):
                yield Problem(entry.place, f"duplicate: `{pattern}` repeats {earlier}")
            seen |= {claim: entry.cite(pattern) for claim in claims if claim not in seen}


def _claims(entry: Entry, pattern: str) -> list[Hashable]:
    """What a pattern settles, however it is spelt. One in `sources` and one in `sinks` settle different things."""
    if entry.section in LOOKUPS:
        return [(LOOKUPS[entry.section], server_key(pattern) if isinstance(entry.row, ServerRow) else pattern)]
    verb, *objects = terms(pattern)
    roles = [entry.section] if entry.section in ("sources", "sinks") else ["sources", "sinks"]
    return [(role, verb, *sorted(objects)) for role in roles]


def _misspelt(entry: Entry) -> Iterator[str]:
    for pattern in entry.patterns:
        if isinstance(entry.row, ServerRow):
            if _VERSIONED.search(pattern):
                yield f"never matches: write `{pattern}` without its version"
        elif isinstance(entry.row, NameRow):
            if "*" in pattern:
                yield f"`*` is no wildcard in `{pattern}`: a pattern matches any name that has its words"
        elif not _DOTTED.fullmatch(pattern):
            yield f"never matches: write `{pattern}` with its module and no brackets, as in `smtplib.SMTP.sendmail`"


def _shadowed(entry: Entry, stack: Stack) -> Iterator[str]:
    """A pattern that decides none of the names that it spells."""
    for pattern in entry.patterns:
        # As a name, a dotted pattern is matched by just those patterns that match all that it does.
        names = [pattern] if entry.section in LOOKUPS else _spellings(entry, stack)
        if not names:
            yield f"never matches: `{pattern}` refers to a group that has no words"
        elif not any(entry in stack.deciding(entry.section, name) for name in names):
            winners = stack.deciding(entry.section, names[0])
            # An equal pattern is reported once, as a duplicate.
            if not any(_same(entry, pattern, other) for other in winners):
                yield f"shadowed: `{pattern}` never decides: {_outcome(names[0], winners)}"


def _same(entry: Entry, pattern: str, other: Entry) -> bool:
    return any(claim in _claims(entry, pattern) for each in other.patterns for claim in _claims(other, each))


def _spellings(entry: Entry, stack: Stack) -> list[str]:
    """Names that a row for tool names should decide: its examples if one holds, else what its pattern spells."""
    if any(entry in stack.deciding(entry.section, name) for name in entry.row.match):
        return entry.row.match
    choices = [list(_members(term, stack, set())) for term in terms(entry.patterns[0])]
    return ["_".join(words) for words in islice(product(*choices), _MOST_TRIES)]


def _members(term: str, stack: Stack, seen: set[str]) -> Iterator[str]:
    if not is_group(term):
        yield term
    elif term not in seen:
        seen.add(term)
        for member in chain.from_iterable(layer.document.words.get(term[1:-1], ()) for layer in stack.layers):
            yield from _members(member, stack, seen)


def _examples(entry: Entry, stack: Stack) -> Iterator[str]:
    pattern = entry.patterns[0]
    for name in entry.row.match:
        if entry not in (winners := stack.deciding(entry.section, name)):
            yield f"`match` example of `{pattern}` fails: {_outcome(name, winners)}"
    for name in entry.row.no_match:
        if entry in stack.deciding(entry.section, name):
            yield f"`no_match` example of `{pattern}` fails: this row decides `{name}`"


def _outcome(name: str, winners: Sequence[Entry]) -> str:
    if not winners:
        return f"no row decides `{name}`"
    return f"`{name}` goes to " + " and ".join(entry.cite(name) for entry in winners)
