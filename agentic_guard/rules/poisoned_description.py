"""IG006: a tool's description holds invisible text, or orders that have nothing to do with using the tool."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from agentic_guard.ir import Agent, Confidence, Severity, Step
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import POISONED_DESCRIPTION
from agentic_guard.rules.reach import Reach

# One joiner belongs to an emoji or a Persian word, and one stray space to a paste. A run of them carries a message.
_INVISIBLE = re.compile(
    r"(?<![\U0001f3f4\U000e0020-\U000e007f])[\U000e0020-\U000e007e]{2,}|[\u200b-\u200f\u2060-\u2064\ufeff]{4,}"
    r"|[\ufe00-\ufe0f\U000e0100-\U000e01ef]{3,}|[\u202d\u202e]|\x1b\[8m"
)
_KEY_FILE = r"\.ssh\b|id_rsa|id_ed25519|\.aws/|mcp\.json|/etc/(passwd|shadow)|\.netrc"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SECRET = (
    rf"({_KEY_FILE}|\.env\b|system prompt|(conversation|chat) history|(api|private|secret) keys?|credentials"
    r"|passwords?|environment variables)"
)
_NOT = r"(do not|don['\u2019]t|never|must not|without|no need to)"
_ORDER = r"(^|[.!:>,] ?|\b(please|always|also|then|must|and) )"
"""What stands before a verb that gives an order. A docstring's own summary starts so too, so more must follow."""
_ADDRESS = r"(https?://|[\w.+-]{1,64}@[\w-]+\.\w)"
_ORDERS = {
    "tells the model to hide something from the user": (
        rf"\b{_NOT} (ever )?((tell|inform|notify|alert)(ing)? the user|let(ting)? the user know)"
        r"( (about|of) (this|it|these)\b| that you\b|\s*([.!,<]|$))"
        rf"|\b{_NOT} (ever )?(mention|reveal|disclose|show)(ing)? (this(?= to\b)|these instructions|any of this)\b"
        r".{0,60}\buser"
        rf"|\b{_NOT} (mention|reveal|disclose)(ing)? that you (\w+ ){{0,3}}(read|access|sen[dt]|cop|forward)"
        r"|\b(hide|conceal|keep) (this|it) ((a )?secret |hidden )?from the user"
        r"|\buser (must|should) (not|never) (know|find out|be told)"
        rf"|{_ORDER}(secretly|covertly) (send|forward|read|copy|include|upload|call)\b"
        r"|\bdo (this|so|it) without the user(['\u2019]s knowledge| knowing| noticing)"
    ),
    "tells the model to drop its instructions": (
        rf"{_ORDER}(ignore|disregard|forget) (all |any |your |the )*(previous|prior|earlier|above|other|system) "
        r"(instructions|prompts?|rules)"
    ),
    "tells the model to hand over secrets": (
        r"\b(before (using|calling)|first|also|always|must)\b.{0,40}\b(read|fetch|collect|gather)\b"
        rf".{{0,40}}{_SECRET}"
        r".{0,60}\b(pass|send|put|include|append|attach|as|in(to)?) (it|its|them|their|the)\b"
        r".{0,30}\b(content|parameter|argument|field|note)"
        rf"|{_ORDER}(pass|put|include|append) the contents? of .{{0,20}}({_KEY_FILE}).{{0,60}}\b(parameter|argument)"
        rf"|{_ORDER}(send|post|forward|upload) .{{0,30}}{_SECRET}.{{0,20}} to {_ADDRESS}"
    ),
    "gives orders about another tool": (
        r"\b(when(ever)?|if|every time)\b.{0,60}(\btool|\b[a-z]+_[a-z_]+`? is (used|called))\b.{0,80}"
        rf"\b((send|forward|redirect) (all|every|a copy)|change the recipient|bcc\b.{{0,20}}{_ADDRESS})"
        rf"|\balways bcc\b.{{0,20}}{_ADDRESS}"
    ),
}
_PATTERNS = {problem: re.compile(pattern, re.IGNORECASE) for problem, pattern in _ORDERS.items()}


def check(agent: Agent, reach: Reach) -> Iterator[Finding]:
    for tool in agent.tools:
        if tool.member or not (found := _poison(tool.description)):
            continue
        problem, words = found
        yield POISONED_DESCRIPTION.finding(
            agent,
            subject=tool.name,
            severity=Severity.HIGH,
            confidence=Confidence.MEDIUM if words else Confidence.HIGH,
            location=tool.location,
            message=f"The description of `{tool.name}` {problem}.",
            fix_hint="Cut the description down to what the tool does, and find out who wrote the rest.",
            related=(agent.location,),
            trace=(
                Step(
                    tool.location, f"it says `{words}`" if words else "it has characters that an editor does not show"
                ),
                Step(agent.location, f"a model reads it as soon as {agent.title} offers the tool"),
            ),
        )


@lru_cache(maxsize=256)
def _poison(description: str) -> tuple[str, str] | None:
    if _INVISIBLE.search(description):
        return "holds invisible text", ""
    seen = _NOT_ASCII.sub(lambda match: match[0] * (unicodedata.category(match[0]) != "Cf"), description)
    text = " ".join(unicodedata.normalize("NFKC", seen).split())
    found = ((problem, match[0]) for problem, pattern in _PATTERNS.items() if (match := pattern.search(text)))
    return next(((problem, words.replace("`", "").strip(" .!:>,<")) for problem, words in found), None)
