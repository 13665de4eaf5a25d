"""Weighs the rows that match a name into one verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from agentic_guard.ir import Severity
from agentic_guard.taxonomy.lexicon import Span, is_group, terms
from agentic_guard.taxonomy.phrases import Phrase
from agentic_guard.taxonomy.schema import Document, NameRow

Section = Literal["sources", "sinks", "both", "harmless"]
SECTIONS: tuple[Section, ...] = ("sources", "sinks", "both", "harmless")


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a name or a description says."""

    source: bool
    sink: Severity | None
    private: bool
    addressed: bool
    harmless: bool
    project: bool
    """The project's own file decided, which beats every other evidence."""
    reason: str
    rows: tuple[NameRow, ...] = field(default=(), compare=False, repr=False)
    """The rows that stand, after the more specific ones have displaced the rest."""


@dataclass(frozen=True, slots=True)
class Pattern:
    row: NameRow
    section: Section
    terms: tuple[str, ...]

    @property
    def level(self) -> Severity:
        privilege = 2 if self.row.privilege is None else self.row.privilege
        if privilege < 2:
            return Severity.LOW if privilege else Severity.INFO
        if self.row.reversible is False:
            return Severity.CRITICAL if privilege == 3 else Severity.HIGH
        return Severity.HIGH if privilege == 3 else Severity.MEDIUM

    @property
    def untrusted(self) -> bool:
        return self.section in ("sources", "both") and self.row.trust_of_output != "trusted"


@dataclass(frozen=True, slots=True)
class Match:
    pattern: Pattern
    spans: tuple[Span, ...]

    @property
    def verb(self) -> Span:
        return self.spans[0]

    @property
    def size(self) -> int:
        return len(self.spans)

    @property
    def extent(self) -> tuple[int, int]:
        return self.size, max(span.end for span in self.spans)

    @property
    def precision(self) -> tuple[int, int]:
        """The words that it covers, then its terms that are plain words."""
        covered = sum(span.end - span.start for span in self.spans)
        return covered, sum(not is_group(term) for term in self.pattern.terms)


def patterns(document: Document) -> list[Pattern]:
    return [Pattern(row, section, terms(row.pattern)) for section in SECTIONS for row in getattr(document, section)]


def weigh(phrase: Phrase, matches: Sequence[Match], *, subject: str, project: bool) -> Verdict | None:
    """The verdict of one file's matching rows. `subject` names what was matched, for the reason."""
    harmless = [match for match in matches if match.pattern.section == "harmless"]
    sinks = _sinks(phrase, matches, harmless)
    readers = _readers(phrase, matches, sinks, harmless)
    sink = max(sinks, key=lambda match: match.pattern.level.rank, default=None)
    source = next((match for match in readers if match.pattern.untrusted), None)
    private = next((match for match in (*readers, *sinks) if match.pattern.row.private), None)

    deciding = [match for match in (sink, source or private) if match]
    if not deciding and not (readers or harmless):
        return None
    shown = deciding or [max((*readers, *harmless), key=lambda match: (match.size, match.precision))]
    return Verdict(
        source=source is not None,
        sink=sink.pattern.level if sink else None,
        private=private is not None,
        addressed=sink is not None and sink.pattern.row.addressed,
        harmless=not deciding,
        project=project,
        reason=f"its {subject} matches " + "; and ".join(dict.fromkeys(_explain(phrase, match) for match in shown)),
        rows=tuple(match.pattern.row for match in ((*sinks, *readers) if deciding else (*readers, *harmless))),
    )


def _sinks(phrase: Phrase, matches: Sequence[Match], harmless: Sequence[Match]) -> list[Match]:
    """The most specific row for each verb that acts."""
    acting = [m for m in matches if m.pattern.section in ("sinks", "both") and not phrase.only_mentions(m.spans)]
    acting.sort(
        key=lambda m: (m.size, phrase.object_position(m.spans), m.precision, m.pattern.level.rank), reverse=True
    )
    best: list[Match] = []
    for match in acting:
        if not any(match.verb.overlaps(other.verb) for other in best):
            best.append(match)
    return [
        match
        for match in best
        if not any(other.extent >= match.extent and any(map(match.verb.overlaps, other.spans)) for other in harmless)
        and not (phrase.is_noun(match.verb) and any(phrase.precedes(other.verb, match.verb) for other in best))
    ]


def _readers(
    phrase: Phrase, matches: Sequence[Match], sinks: Sequence[Match], harmless: Sequence[Match]
) -> list[Match]:
    """The rows that say what the tool returns. After an acting verb they name its object: `save_search`."""
    readers = [
        match
        for match in matches
        if match.pattern.section == "sources" and not any(phrase.precedes(sink.verb, match.verb) for sink in sinks)
    ]
    longest = [
        match
        for match in readers
        if not any(
            other.size > match.size and phrase.same_clause(other.verb, match.verb) for other in (*readers, *harmless)
        )
    ]
    longest.sort(key=lambda match: match.precision, reverse=True)
    return [match for match in sinks if match.pattern.section == "both"] + longest


def _explain(phrase: Phrase, match: Match) -> str:
    matched = " + ".join(f"`{phrase.text(span)}`" for span in match.spans)
    rationale = match.pattern.row.rationale.strip()
    return f"{matched}: {rationale}" if rationale else matched
