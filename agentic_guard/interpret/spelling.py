"""The string that a value most likely is: for names, commands, paths and URLs."""

import posixpath

from agentic_guard.interpret.values import Call, Const, Member, Operation, Seq, Text, Value, options

HOLE = "\0"
"""Stands in a spelling for a part that is not known."""

_SAME = frozenset(
    [
        "str",
        "fspath",
        "abspath",
        "realpath",
        "normpath",
        "expanduser",
        "resolve",
        "absolute",
        "as_posix",
        "strip",
        "rstrip",
    ]
)
_OPENED = frozenset(["open", "read", "read_text", "read_bytes"])
_WITH_DEFAULT = frozenset(["os.getenv", "os.environ.get"])


def spell(value: Value | None) -> str:
    return value.value if type(value) is Const and type(value.value) is str else _Speller().spell(value)


def literal(value: Value | None) -> str | None:
    """The string, if all of it is known."""
    spelt = spell(value)
    return None if HOLE in spelt else spelt


def literals(value: Value | None) -> list[str]:
    """Every known string that a value, or an item of it, can be."""
    found: list[str] = []
    for each in options(value):
        for item in each.items if type(each) is Seq else [each]:
            found += [text for option in options(item) if type(option) is not Seq and (text := literal(option))]
    return found


class _Speller:
    def __init__(self) -> None:
        self.budget = 200

    def spell(self, value: Value | None) -> str:
        self.budget -= 1
        if self.budget < 0:
            return HOLE
        spelt = [self._one(each) for each in options(value)]
        return min(spelt, key=lambda text: (text == HOLE, HOLE in text, not text), default=HOLE)

    def _one(self, value: Value) -> str:
        match value:
            case Const() if value.value is not None:
                return str(value.value)
            case Text():
                return "".join(map(self.spell, value.parts))
            case Operation(operator="+" | "/"):
                return value.operator.strip("+").join(map(self.spell, value.operands))
            case Member(key="parent"):
                return posixpath.dirname(self.spell(value.parent)) or HOLE
            case Member(key=int(levels), parent=Member(key="parents", parent=path)) if 0 <= levels < 20:
                return posixpath.normpath(self.spell(path) + "/.." * (levels + 1))
            case Member(name="sys.executable"):
                return "python"
            case Call():
                return self._call(value)
        return HOLE

    def _call(self, call: Call) -> str:
        method = call.receiver if isinstance(call.receiver, Call) or call.package == "pathlib" else None
        if call.name in ("os.path.join", "pathlib.Path", "pathlib.PurePath") and call.args:
            return posixpath.join(*map(self.spell, call.args))
        if call.name in ("os.getcwd", "pathlib.Path.cwd"):
            return "."
        if call.name == "os.path.dirname":
            return posixpath.dirname(self.spell(call.argument(0))) or HOLE
        if call.name in _WITH_DEFAULT:
            return self.spell(call.argument(1, "default"))
        if call.name == "shutil.which":
            return self.spell(call.argument(0))
        if call.leaf == "joinpath":
            return posixpath.join(*map(self.spell, (method, *call.args)))
        if call.leaf == "with_name":
            return posixpath.join(posixpath.dirname(self.spell(method)), self.spell(call.argument(0)))
        return self.spell(method or call.argument(0)) if call.leaf in _SAME else HOLE


def file_read(value: Value | None) -> str | None:
    """The spelling of the path whose contents a value is."""
    for each in options(value):
        if type(each) is Call and each.leaf in _OPENED:
            if each.name == "builtins.open":
                return spell(each.argument(0, "file"))
            return file_read(each.receiver) or spell(each.receiver)
    return None
