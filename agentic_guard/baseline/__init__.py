"""The findings and gaps that a project has accepted for now. An entry names no line, so it outlasts edits."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from agentic_guard.baseline import stored
from agentic_guard.baseline.stored import Entry, KnownFinding, KnownGap
from agentic_guard.errors import UsageError
from agentic_guard.ir import Diagnostic
from agentic_guard.results import AcceptedGap, Finding, Notice, ScanResult, owner
from agentic_guard.rules.catalog import RULES
from agentic_guard.sources.discovery import common_folder
from agentic_guard.sources.files import display, is_within, real_path
from agentic_guard.sources.ignores import git_root


class Baseline:
    """One file's entries, as seen by a scan of `targets` without `rules_off`."""

    def __init__(self, path: Path, entries: list[Entry], targets: Sequence[Path], rules_off: Collection[str]) -> None:
        self._entries = entries
        self._targets = [real_path(each) for each in targets]
        self._rules = RULES.keys() - rules_off
        self._cwd = real_path(".")
        folder, top = real_path(path.parent), git_root(common_folder(targets))
        # A copy that CI takes from another branch lies outside the repository, and still means its files.
        self._base = top if top and not is_within(folder, top) else folder

    @classmethod
    def read(cls, path: Path, targets: Sequence[Path], rules_off: Collection[str]) -> "Baseline":
        if not os.path.lexists(path):
            raise UsageError(f"no such baseline: {path}; make it with --write-baseline")
        return cls(path, stored.read(path), targets, rules_off)

    @classmethod
    def to_replace(cls, path: Path, targets: Sequence[Path], rules_off: Collection[str]) -> "Baseline":
        """The file need not exist. One that holds something else is refused, since its name may be a slip."""
        try:
            entries = stored.read(path) if path.is_file() and path.stat().st_size else []
        except UsageError as error:
            raise UsageError(f"{error}. To replace this file, delete it first") from error
        return cls(path, entries, targets, rules_off)

    def apply(self, result: ScanResult) -> ScanResult:
        pool = _Pool(self._entries)
        findings = [(each, pool.take(self._of_finding(each))) for each in result.findings]
        gaps = [(each, pool.take(self._of_gap(each))) for each in result.diagnostics]
        # An entry is not stale if its finding got worse, or if its file could not be read this time.
        worse = {_key(self._of_finding(each)) for each, is_known in findings if not is_known}
        all_gaps = (*result.diagnostics, *(each.diagnostic for each in result.accepted_gaps))
        unread = {self._name(each.file) for each in all_gaps if each.kind in ("file", "cell", "internal")}
        stale = [
            each
            for each in pool.left()
            if self._is_judged(each) and _key(each) not in worse and _file(each) not in unread
        ]
        return replace(
            result,
            findings=tuple(each for each, is_known in findings if not is_known),
            baselined=tuple(each for each, is_known in findings if is_known),
            diagnostics=tuple(each for each, is_known in gaps if not is_known),
            accepted_gaps=(*result.accepted_gaps, *(AcceptedGap(each, "baseline") for each, known in gaps if known)),
            notices=(*result.notices, *map(self._stale, stale)),
        )

    def updated(self, result: ScanResult) -> str:
        """The file's new text. A scan of one folder, or for one rule, leaves the other entries as they are."""
        found: list[Entry] = [*map(self._of_finding, result.findings), *map(self._of_gap, result.diagnostics)]
        keys = {_key(each) for each in found}
        kept = [each for each in self._entries if not self._is_judged(each) and _key(each) not in keys]
        return stored.render([*found, *kept])

    def _of_finding(self, finding: Finding) -> KnownFinding:
        return KnownFinding(
            file=self._name(finding.location.file),
            rule=finding.rule_id,
            agent=owner(finding),
            subject=finding.subject,
            severity=finding.severity,
        )

    def _of_gap(self, gap: Diagnostic) -> KnownGap:
        return KnownGap(self._name(gap.file), gap.kind, gap.agent, gap.subject)

    def _name(self, file: str) -> str:
        return _composed(Path(os.path.relpath(self._cwd / file, self._base)).as_posix())

    def _path(self, entry: Entry) -> Path:
        return Path(os.path.normpath(self._base / _file(entry)))

    def _is_judged(self, entry: Entry) -> bool:
        """Whether this scan would have met the entry, were it still true."""
        if isinstance(entry, KnownFinding) and entry.rule not in self._rules:
            return False
        path = self._path(entry)
        return any(is_within(path, target) for target in self._targets) or not os.path.lexists(path)

    def _stale(self, entry: Entry) -> Notice:
        what = entry.rule if isinstance(entry, KnownFinding) else f"the {entry.kind} gap"
        what += f" `{entry.subject}`" if entry.subject else ""
        what += f" of agent `{entry.agent}`" if entry.agent else ""
        message = f"the baseline holds {what}, which this scan does not report: delete the entry"
        return Notice("stale-baseline", display(self._path(entry), self._cwd), message)


class _Pool:
    """Each entry accepts one finding or gap, so a second one like it is new."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: dict[Hashable, list[Entry]] = defaultdict(list)
        for each in sorted(entries, key=_rank):
            self._entries[_key(each)].append(each)

    def take(self, found: Entry) -> bool:
        """Use up the mildest entry that is at least as severe."""
        alike = self._entries[_key(found)]
        if entry := next((each for each in alike if _rank(each) >= _rank(found)), None):
            alike.remove(entry)
        return entry is not None

    def left(self) -> list[Entry]:
        return [each for alike in self._entries.values() for each in alike]


def _key(entry: Entry) -> Hashable:
    what = entry.rule if isinstance(entry, KnownFinding) else entry.kind
    # A framework's gap is shown at whichever file imports it first.
    return "" if what == "framework" else _file(entry), what, _composed(entry.agent), _composed(entry.subject)


def _rank(entry: Entry) -> int:
    return entry.severity.rank if isinstance(entry, KnownFinding) else 0


def _file(entry: Entry) -> str:
    return _composed(Path(entry.file).as_posix())


def _composed(text: str) -> str:
    """macOS may spell an accent in a file's name as a character of its own."""
    return unicodedata.normalize("NFC", text)
