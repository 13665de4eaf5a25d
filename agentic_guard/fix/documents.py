"""A file as it is saved, and the same file with splices applied."""

import io
import json
import re
import tokenize
from collections import defaultdict
from collections.abc import Iterable

from agentic_guard.fix.code import Code
from agentic_guard.fix.proposal import FileEdit
from agentic_guard.fix.splices import Splice, UnfixableError, resolved
from agentic_guard.ir import Location
from agentic_guard.sources.files import MAX_NOTEBOOK, UnreadableError, is_notebook, read_bytes, real_path
from agentic_guard.sources.loading import load
from agentic_guard.sources.magics import cell_code, dedent_cell
from agentic_guard.sources.parsing import parse
from agentic_guard.sources.raw_notebook import RawNotebook

_LINE_END = re.compile(r"\r\n?|\n")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


class _Notebook(RawNotebook):
    def source(self, cell: int) -> tuple[int, int]:
        """The span of a cell's source in the JSON."""
        key, start = self._sources[cell] if cell < len(self._sources) else ("", None)
        if key != "source" or start is None:
            raise UnfixableError("the notebook is in an old format; open and save it in Jupyter first")
        return start, json.JSONDecoder().raw_decode(self._text, start)[1]


class Document:
    def __init__(self, file: str) -> None:
        self.file = file
        self.path = real_path(file)
        self._notebook = _Notebook(self.path)
        try:
            data = read_bytes(self.path, MAX_NOTEBOOK)
            # Notebooks too: they declare nothing, so this says UTF-8, with or without a byte order mark.
            self._encoding = tokenize.detect_encoding(io.BytesIO(_first_lines(data)).readline)[0]
            self._text = data.decode(self._encoding)
        except (UnreadableError, SyntaxError, ValueError) as error:
            raise UnfixableError(f"{file}: {error}") from error
        if self._text.encode(self._encoding) != data:
            raise UnfixableError(f"{file} would not keep its bytes in the encoding {self._encoding}")
        self._units = load(self.path, file).units
        self._codes: dict[int | None, Code] = {}

    def code(self, cell: int | None) -> Code:
        if cell not in self._codes:
            unit = next((each for each in self._units if each.cell == cell), None)
            if unit is None:
                raise UnfixableError(f"{self.file} has changed since it was scanned")
            text = _LINE_END.sub("\n", self._saved(cell))
            if cell is not None and dedent_cell(text) != text:
                raise UnfixableError("the whole cell is indented")
            self._codes[cell] = Code(unit, text, self._units)
        return self._codes[cell]

    def edit(self, splices: Iterable[Splice]) -> FileEdit:
        by_cell: dict[int | None, list[Splice]] = defaultdict(list)
        for splice in splices:
            by_cell[splice.cell].append(splice)
        new = self._text
        for cell in sorted(by_cell, key=lambda each: each or 0, reverse=True):
            text = _spliced(self._saved(cell), resolved(self.code(cell).text, by_cell[cell]))
            _check_syntax(_LINE_END.sub("\n", text), cell)
            if cell is None:
                new = text
            else:
                start, end = self._notebook.source(cell)
                new = new[:start] + _as_json(text, self._text[start:end]) + new[end:]
        try:
            new.encode(self._encoding)
        except UnicodeEncodeError as error:
            raise UnfixableError(f"the edit cannot be saved as {self._encoding}") from error
        return FileEdit(self.path, self.file, self._text, new, self._encoding)

    def _saved(self, cell: int | None) -> str:
        if cell is None or not is_notebook(self.path):
            return self._text
        start, end = self._notebook.source(cell)
        return "".join(json.loads(self._text[start:end]))


class Documents:
    """Reads each file once."""

    def __init__(self) -> None:
        self._read: dict[str, Document] = {}

    def __getitem__(self, file: str) -> Document:
        if file not in self._read:
            self._read[file] = Document(file)
        return self._read[file]

    def code(self, location: Location) -> Code:
        return self[location.file].code(location.cell)


def _first_lines(data: bytes) -> bytes:
    return b"\n".join(data[:4096].splitlines()[:2]).decode("utf-8", "ignore").encode()


def _spliced(saved: str, replacements: list[tuple[int, int, str]]) -> str:
    """Offsets count a line end as one character. New lines end as the line that they are put in does."""
    ends = list(_LINE_END.finditer(saved))
    doubles = [end.start() - before for before, end in enumerate(each for each in ends if len(each[0]) == 2)]
    for start, end, text in reversed(replacements):
        start, end = (offset + sum(each < offset for each in doubles) for offset in (start, end))
        nearest = _LINE_END.search(saved, start) or (ends[-1] if ends else None)
        saved = saved[:start] + text.replace("\n", nearest[0] if nearest else "\n") + saved[end:]
    return saved


def _check_syntax(text: str, cell: int | None) -> None:
    code = None if cell is None else cell_code(text)
    try:
        parse(code.text if code else text, is_cell=cell is not None)
    except UnreadableError as error:
        raise UnfixableError("the edited code would not parse") from error


def _as_json(source: str, old: str) -> str:
    """A cell's source in the layout of the old one, whose unchanged lines keep their escapes."""
    strings = list(_STRING.finditer(old))
    if not old.startswith("["):
        return json.dumps(source, ensure_ascii=old.isascii())
    spelling = {json.loads(each[0]): each[0] for each in strings}
    opening, closing = old[: strings[0].start()], old[strings[-1].end() :]
    between = old[strings[0].end() : strings[1].start()] if len(strings) > 1 else f",{opening[1:]}"
    lines = re.findall(r"[^\n]*\n|[^\n]+", source)
    written = (spelling.get(line) or json.dumps(line, ensure_ascii=old.isascii()) for line in lines)
    return opening + between.join(written) + closing
