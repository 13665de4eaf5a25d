"""Cuts a tool's description down to the words that say what the tool does."""

import re
from itertools import dropwhile, takewhile

from agentic_guard.taxonomy.lexicon import Lexicon
from agentic_guard.taxonomy.spelling import words

_SENTENCE_END = re.compile(r"[.!?;:](?:\s|$)|\n\s*\n|\(| [-\u2013\u2014] ")
_CONTRACTED_NOT = re.compile(r"n['\u2019]t\b")
_LONGEST_SENTENCE = 400
_VERB_REACH = 6


def gist(text: str, lexicon: Lexicon) -> list[str]:
    """The main clauses of the first sentence, each cut to its verb and the few words after it."""
    sentence = _SENTENCE_END.split(text.strip()[:_LONGEST_SENTENCE], maxsplit=1)[0]
    spoken = words(_CONTRACTED_NOT.sub(" not", sentence).replace(",", " and "))
    affirmed = takewhile(lambda word: not lexicon.has("negation", word), spoken)

    kept: list[str] = []
    length = 0
    subordinate = False
    for word in dropwhile(lambda word: lexicon.has("filler", word), affirmed):
        if lexicon.has("conjunction", word):
            # In "explains how to build and deploy", the tool does neither.
            if subordinate:
                break
            kept.append(word)
            length = 0
        elif lexicon.has("aside", word) or (word == "for" and length > 1):
            break
        elif length < _VERB_REACH and not lexicon.has("article", word):
            kept.append(word if length else _plain_verb(word, lexicon))
            length += 1
        subordinate = subordinate or word in ("to", "for")
    return kept


def _plain_verb(word: str, lexicon: Lexicon) -> str:
    """`sending`, `writing` and `running` as `send`, `write` and `run`."""
    stem = word.removesuffix("ing")
    forms = (stem, stem + "e", stem[:-1]) if stem != word else ()
    return next((form for form in forms if lexicon.has("act", form) or lexicon.has("take", form)), word)
