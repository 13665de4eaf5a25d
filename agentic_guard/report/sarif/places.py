"""Locations as SARIF addresses them: in the committed file's own text, from the repository root."""

import os
from urllib.parse import quote

import sarif_om as om

from agentic_guard.ir import Diagnostic, Location
from agentic_guard.report.places import Checkout, location_of
from agentic_guard.report.sarif.messages import message
from agentic_guard.results import Notice


class Places(Checkout):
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
        return self.of(location_of(diagnostic))

    def _physical(self, file: str, region: om.Region | None) -> om.PhysicalLocation:
        uri = quote(os.fsencode(self.path(file)))
        return om.PhysicalLocation(artifact_location=om.ArtifactLocation(uri=uri), region=region)

    def _region(self, location: Location) -> om.Region:
        """One line only: a pull request shows an alert only if all of its lines are in the diff."""
        line, start, end = self.span(location)
        return om.Region(start_line=line, start_column=start, end_line=line, end_column=end)


def in_cell(location: Location) -> str:
    return f"cell {location.cell}, line {location.line}"
