"""Tells a URL that the model was given from one that it composed."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r"[^\s<>\"`\\]++")
_INNER = re.compile(r"[^'()\[\]{}|,*]++")
_SCHEME = re.compile(r"https?://", re.IGNORECASE)
_URL = re.compile(r"(?:^|[:('\"=<])//|\b(?i:https?:|www\.)")
# Clients take the wide dots for a dot, and all that stands before an `@` for a login.
_HOST = re.compile(r"\S+?[./:\u3002\uff0e\uff61]\S|[^@]*+@\S")
_HOST_AND_PATH = re.compile(r"[\w-]++(?:\.[\w-]++)++(?::[0-9]++)?[/?]")
_PUNCTUATION = ".,;:!?')]}*"


def canonical(address: str) -> str:
    """Without what carries no data: the web's scheme and a last slash."""
    scheme = _SCHEME.match(address)
    return address[scheme.end() if scheme else 0 :].removesuffix("/")


def standing_in(text: str) -> set[str]:
    """Every whole word of the text that could be an address. A part of one is none: where it is cut is a message."""
    tokens = {token for token in set(_TOKEN.findall(text)) if "." in token or "/" in token}
    tokens |= {token[found.start() :] for token in tokens if (found := _SCHEME.search(token))}
    tokens |= {part for token in tokens for part in _INNER.findall(token)}
    return {canonical(form) for token in tokens for form in (token, token.rstrip(_PUNCTUATION))}


def stem(address: str) -> str:
    """What is left the same when a tool repeats an address in a sentence, in brackets or in another case."""
    found = _INNER.search(address)
    return (found[0] if found else address).rstrip(_PUNCTUATION + "/").lower()


def requested(value: str, *, is_address: bool, may_be: bool) -> Iterator[str]:
    """The addresses that a tool could request, given this value. One that `may_be` an address needs no scheme."""
    value = value.strip()
    # A client encodes the spaces in a URL, so what follows one leaves too.
    starts_as_url = _SCHEME.match(value) or _HOST_AND_PATH.match(value) or (may_be and _HOST.match(value))
    if value and (is_address or starts_as_url):
        yield canonical(value)
    else:
        yield from urls_in(value)


def urls_in(text: str) -> Iterator[str]:
    for token in text.split():
        if _URL.search(token):
            scheme = _SCHEME.search(token)
            wrapped = scheme and not any(mark in token[: scheme.start()] for mark in "./")
            yield canonical(token[scheme.start() if scheme and wrapped else 0 :].rstrip(_PUNCTUATION + '">'))
