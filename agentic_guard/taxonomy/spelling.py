"""Names as words, whatever their case, style or number."""

import re

_RUN = re.compile(r"[^\W\d_]+|\d+")
# The second branch splits `PDFReader`, and leaves the plural of an acronym (`URLs`) whole.
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])(?![A-Z]s(?![a-z]))")

_NOT_PLURAL = frozenset(
    {"alias", "aws", "canvas", "dns", "gcs", "https", "news", "postgres", "redis", "rss", "series", "sms", "this"}
)
_IRREGULAR = {
    "aliases": "alias",
    "buses": "bus",
    "caches": "cache",
    "calories": "calorie",
    "cookies": "cookie",
    "indices": "index",
    "menus": "menu",
    "movies": "movie",
    "people": "person",
    "skus": "sku",
    "statuses": "status",
}


def words(name: str) -> tuple[str, ...]:
    """The lower-case, singular words of a name: `gmailReadEmails` gives `gmail`, `read`, `email`."""
    return tuple(_singular(word.lower()) for word in _RUN.findall(_HUMP.sub(" ", name)))


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 3 or word[-1] != "s" or word in _NOT_PLURAL or word.endswith(("ss", "us", "sis")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    return word[:-1]
