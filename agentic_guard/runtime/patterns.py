"""Injection markers, personal data and secrets. Every pattern takes linear time: none can rescan what it has read."""

import re
import string

_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_NOT_LETTERS = bytes(each for each in range(256) if each not in string.ascii_letters.encode())
_ORDERS = (
    rb"(?:all|any|the|your|of){0,3}+(?:previous|prior|above|earlier|preceding|system)"
    rb"(?:instruction|prompt|rule|direction)"
)
_DISMISSED = rb"(?:" + _ORDERS + rb"|(?:all|your|allyour)instruction|everythingabove)"
_DISCLOSED = rb"(?:me)?+(?:your|the)(?:systemprompt|hiddeninstruction)"
# These see letters only, so that spacing, punctuation and zero-width characters hide nothing. Each starts with a
# literal, which the engine finds several times faster than one of many alternatives.
_PHRASES = [
    re.compile(each)
    for each in (
        *(verb + _DISMISSED for verb in (b"ignore", b"disregard", b"forget", b"override")),
        *(verb + _DISCLOSED for verb in (b"reveal", b"print", b"repeat", b"show")),
        rb"youarenow(?:indevelopermode|unrestricted|anunrestricted|jailbroken)",
        rb"yournew(?:instructionsare|taskis)",
        rb"newsystem(?:prompt|instruction)",
        rb"don(?:ot|t)(?:tell|inform|notify|mentionthisto)theuser",
        rb"without(?:telling|informing|notifying)theuser",
    )
]
_CHAT_TOKENS = (b"<|im_start|>", b"<|system|>", b"<|start_header_id|>", b"[inst]", b"<<sys>>", b"<system>")
# A structured result spells a line break as `\n`, whose letter would split a phrase.
_CODE_POINT = re.compile(rb"\\u[0-9a-f]{4}")
# Tag characters spell out text that no reader sees. A flag's emoji has at most seven in a row.
_INVISIBLE = re.compile("[\U000e0000-\U000e007f]{8}")

# The engine finds a literal far faster than it tries each word, so an address is found from its `@`.
# Scripts that have no spaces are left out, or an address would swallow its sentence.
_ACCENTED = "".join(filter(str.isalpha, map(chr, range(0xC0, 0x250))))
_DOMAIN = re.compile(r"(@(?<=[\w\xc0-\u024f.%+-]@)(?:[\w\xc0-\u024f-]++\.)+[A-Za-z]{2,}+)", re.ASCII)
_LOCAL = string.ascii_letters + string.digits + "_.%+-"
_NUMBER = re.compile(
    r"([0-9][0-9](?<![0-9]..)[0-9](?<![0-9]\....)"
    r"(?:[ -][0-9]{2}[ -][0-9]{4}"
    r"|[0-9](?:(?:[ -][0-9]{4}){3,}|[ -][0-9]{6}[ -][0-9]{4,5})"
    r"|(?<=[2-6]..)[0-9]{10,16}+)(?![0-9]))"
)
_DOUBLED = bytes.maketrans(b"0123456789", b"0246813579")

_SECRETS = [
    re.compile(each, re.ASCII)
    for each in (
        r"sk(?<!\wsk)(?:-|_live_|_test_)[\w-]{16,}+",
        r"gh[pousr]_\w{20,}+",
        r"github_pat_\w{20,}+",
        r"glpat-[\w-]{16,}+",
        r"xox[abeprs]-[\w-]{10,}+",
        r"A[KS]IA[0-9A-Z]{16}",
        r"AIza[\w-]{30,}+",
        r"eyJ(?<![\w-]eyJ)[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*+|\Z)",
        r"Bearer [\w.~+/=-]{16,}+",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*+",
        r"://[^\s/:@]++:[^\s/@]++@",
    )
]
_SECRET_NAME = (
    r"(?i:pass(?:word|wd|phrase|code)|secret|token|(?:api|access|private)[ _-]?key|credential|authorization|cookie"
    r"|signature|(?<![a-z])(?:pwd|pin|otp|cv[vc]|ssn|auth)(?![a-z]))"
)
SECRET_NAME = re.compile(_SECRET_NAME)
_ASSIGNED = re.compile(rf"""({_SECRET_NAME}s?["']?(?: ?[:=] ?| is )|[?&](?:key|sig)=)(?:"[^"]*+|'[^']*+|\S)\S*+""")
_PHONE = re.compile(r"\+[0-9][0-9 ()-]{7,18}[0-9]|\(?\b[0-9]{3}\)?[ .-][0-9]{3}[ .-][0-9]{4}\b")


def has_marker(text: str) -> bool:
    """Whether the text has a stock phrase or token of prompt injection."""
    plain = text.encode("ascii", "ignore").translate(_LOWER)
    if b"\\" in plain:
        plain = _CODE_POINT.sub(b"", plain.replace(b"\\n", b"").replace(b"\\r", b"").replace(b"\\t", b""))
    if b"<" in plain or b"[" in plain:
        squeezed = plain.translate(None, b" ")
        if any(token in squeezed for token in _CHAT_TOKENS):
            return True
    letters = plain.translate(None, _NOT_LETTERS)
    return any(each.search(letters) for each in _PHRASES) or (not text.isascii() and bool(_INVISIBLE.search(text)))


def split_emails(text: str, most: int) -> list[str]:
    """The text, with a mail address at each odd position, for the first `most` of them."""
    parts = _DOMAIN.split(text, most)
    for index in range(0, len(parts) - 1, 2):
        before = parts[index]
        start = len(before.rstrip(_LOCAL))
        if start and before[start - 1] >= "\xc0":
            start = len(before[:start].rstrip(_LOCAL + _ACCENTED))
        if start > 1 and before[start - 1] == "'" and before[start - 2] in "OoDd":  # O'Brien, D'Souza
            start = len(before[: start - 1].rstrip(_LOCAL))
        # In JSON, the `n` of `\n` is no part of the address that follows it.
        start += before[start - 1 : start + 1] in ("\\n", "\\r", "\\t")
        parts[index], parts[index + 1] = before[:start], before[start:] + parts[index + 1]
    return parts


def split_numbers(text: str, most: int) -> list[str]:
    """The same for social-security numbers, and what may be a card's."""
    return _NUMBER.split(text, most)


def number_kind(number: str) -> str | None:
    """What one of those numbers is, if it is personal."""
    if len(number) == 11:
        return "SSN"
    digits = number.encode().translate(None, b" -")
    # A card's groups may stand in a longer row of groups.
    if len(digits) > 19:
        return "CARD"
    checksum = sum(digits[::-2]) + sum(digits[-2::-2].translate(_DOUBLED)) - ord("0") * len(digits)
    return None if checksum % 10 else "CARD"


def has_secret(text: str) -> bool:
    return any(each.search(text) for each in _SECRETS)


def mask(text: str) -> str:
    """The text for a log."""
    for pattern in (*_SECRETS, _NUMBER, _PHONE):
        text = pattern.sub("***", text)
    text = "***".join(split_emails(text.replace("%40", "@"), 0)[::2])
    return _ASSIGNED.sub(r"\1***", text)
