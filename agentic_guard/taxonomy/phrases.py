"""The little grammar that a tool's name has: clauses, each with a verb and its objects."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from agentic_guard.taxonomy.lexicon import Lexicon, Span, is_group

# Model providers cap a tool's name at 64 to 128 characters; this bounds the work on any other string.
_MOST_WORDS = 40


class Phrase:
    """A name's words, split into clauses at conjunctions: `read_and_reply_email` has two."""

    def __init__(self, words: Sequence[str], lexicon: Lexicon) -> None:
        self.words = words[:_MOST_WORDS]
        self.found = lexicon.find(self.words)
        self._breaks = {span.start for span in self._spans("conjunction")}
        self._clause_of = list(accumulate(int(index in self._breaks) for index in range(len(self.words))))
        self._clauses: dict[int, Span] = {}
        for index, clause in enumerate(self._clause_of):
            if index not in self._breaks:
                self._clauses[clause] = Span(self._clauses.get(clause, Span(index, index)).start, index + 1)

    def matches(self, terms: Sequence[str]) -> Iterator[tuple[Span, ...]]:
        """A place for each term, once for every place of the first, which is the verb."""
        for verb in self.found.get(terms[0], ()):
            taken = [verb]
            for term in terms[1:]:
                free = (span for span in self.found.get(term, ()) if not any(map(span.overlaps, taken)))
                objects = [span for span in free if not is_group(term) or self._governs(verb, span)]
                if not objects:
                    break
                taken.append(max(objects, key=self._object_end))
            else:
                yield tuple(taken)

    def text(self, span: Span) -> str:
        return " ".join(self.words[span.start : span.end])

    def opens_clause(self, span: Span) -> bool:
        return span.start == self._clause(span).start

    def precedes(self, first: Span, second: Span) -> bool:
        """Whether `first` comes before `second` in one clause."""
        return first.end <= second.start and self.same_clause(first, second)

    def is_noun(self, span: Span) -> bool:
        """Whether these words can be a noun as well as a verb, as `order` and `post` can."""
        return span in self._spans("noun")

    def only_mentions(self, match: Sequence[Span]) -> bool:
        """Whether the name speaks of the matched action without doing it, as `get_order_status` does."""
        verb = match[0]

        def unmatched(*groups: str) -> list[Span]:
            return [span for group in groups for span in self._spans(group) if not any(map(span.overlaps, match))]

        if not self.is_noun(verb):
            return any(self.opens_clause(span) and self.precedes(span, verb) for span in unmatched("read", "compute"))
        if any(self.precedes(span, verb) for span in unmatched("read", "compute", "author")):
            return True
        endings = unmatched("reader", "about") if verb in self._spans("topic") else unmatched("reader")
        return any(self.precedes(verb, span) and self._is_head(span) for span in endings)

    def object_position(self, match: Sequence[Span]) -> int:
        """Where the direct object ends. The last noun is the real one: `send_payment_email` sends mail."""
        return max(map(self._object_end, match[1:]), default=0)

    def same_clause(self, first: Span, second: Span) -> bool:
        return self._clause(first) == self._clause(second)

    def reads(self) -> bool:
        """Whether a reading verb leads every clause. A vendor's prefix may come before it."""
        acting = [span for span in self._spans("act") if span not in self._spans("topic")]
        leading = {
            self._clause(span)
            for span in self._spans("read")
            if self.opens_clause(span)
            or not (
                any(self.precedes(verb, span) for verb in acting)
                or (self.is_noun(span) and span.end == self._clause(span).end)
            )
        }
        return bool(leading) and leading == set(self._clauses.values())

    def _governs(self, verb: Span, target: Span) -> bool:
        # A verb that stands alone shares its neighbour's object.
        return self._clause(verb) in (verb, self._clause(target)) and not self._follows("qualifier", target)

    def _object_end(self, span: Span) -> int:
        return 0 if self._follows("preposition", span) else span.end

    def _is_head(self, span: Span) -> bool:
        """Whether these words end the noun phrase that opens their clause."""
        if self._follows("preposition", span):
            return False
        after = Span(span.end, span.end + 1)
        return span.end == self._clause(span).end or after in (*self._spans("preposition"), *self._spans("suffix"))

    def _follows(self, group: str, span: Span) -> bool:
        return any(self.precedes(word, span) for word in self._spans(group))

    def _clause(self, span: Span) -> Span:
        return self._clauses.get(self._clause_of[span.start], span)

    def _spans(self, group: str) -> Sequence[Span]:
        return self.found.get(f"{{{group}}}", ())
