"""Locations as SARIF addresses them: in the committed file's own text, from the repository root."""

import os
from functools import cache
from pathlib import Path
from urllib.parse import quote

import sarif_om as om

from agentic_guard.ir import Diagnostic, Location
from agentic_guard.report.sarif.messages import message
from agentic_guard.results import Notice
from agentic_guard.sources import RawNotebook


class Places:
    def __init__(self, root: Path) -> None:
        self._root = os.path.realpath(root)
        self._notebook = cache(RawNotebook)
        self._real_path = cache(os.path.realpath)

    def path(self, file: str) -> str:
        # GitHub shows no result that is reported through a link.
        return os.path.relpath(self._real_path(file), self._root).replace(os.sep, "/")

    def label(self, location: Location) -> str:
        path = self.path(location.file)
        return f"{path}:{location.line}" if location.cell is None else f"{path} {in_cell(location)}"

    def of(self, location: Location, text: str = "", location_id: int | None = None) -> om.Location:
        if location.cell is not None:
            text = f"{text} ({in_cell(location)})" if text else in_cell(location)
        return om.Location(
            id=location_id,
            physical_location=self._physical(location.file, self._region(location)),
            message=message(text) if text else None,
            properties=None if location.cell is None else {"cell": location.cell, "line": location.line},
        )

    def of_diagnostic(self, diagnostic: Diagnostic | Notice) -> om.Location:
        if diagnostic.line is None and diagnostic.cell is None:
            return om.Location(physical_location=self._physical(diagnostic.file, None))
        return self.of(Location(diagnostic.file, diagnostic.line or 1, cell=diagnostic.cell))

    def _physical(self, file: str, region: om.Region | None) -> om.PhysicalLocation:
        uri = quote(os.fsencode(self.path(file)))
        return om.PhysicalLocation(artifact_location=om.ArtifactLocation(uri=uri), region=region)

    def _region(self, location: Location) -> om.Region:
        """One line only: a pull request shows an alert only if all of its lines are in the diff."""
        line, start = location.line, location.column
        end = location.end_column or len(location.code.rstrip())
        if location.cell is not None:
            raw = self._notebook(Path(location.file)).position(location.cell, line, start, max(start, end))
            line, start, end = raw or (1, 0, 0)
        return om.Region(start_line=line, start_column=start + 1, end_line=line, end_column=max(end, start + 1) + 1)


def in_cell(location: Location) -> str:
    return f"cell {location.cell}, line {location.line}"
