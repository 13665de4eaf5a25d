"""Joins the config file and the flags."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from agentic_guard.rules.catalog import RULES
from agentic_guard.settings import Settings
from agentic_guard.settings.config import Config, find, named
from agentic_guard.settings.values import Choice, Values
from agentic_guard.sources import excludes
from agentic_guard.sources.discovery import common_folder, project_root
from agentic_guard.sources.files import display, is_within, real_path


def load(
    targets: Sequence[Path],
    *,
    config: Path | None = None,
    no_config: bool = False,
    exclude: Sequence[str] | None = None,
    select: Sequence[str] | None = None,
    ignore: Sequence[str] | None = None,
    fail_on: str | None = None,
    min_severity: str | None = None,
    min_confidence: str | None = None,
    taxonomy: Sequence[Path] | None = None,
    baseline: Path | None = None,
    include_tests: bool = False,
) -> Settings:
    """The settings for a scan of `targets`. Each keyword is the flag of that name. Raises `UsageError`."""
    lists = {"exclude": exclude, "select": select, "ignore": ignore}
    choices = {"fail-on": fail_on, "min-severity": min_severity, "min-confidence": min_confidence}
    flags = Values({**choices, **{key: list(value) for key, value in lists.items() if value}}, "--")
    start = common_folder(targets)
    root = project_root(start)
    found = named(config) if config else None if no_config else find(start)
    file = found or Config(root, Values({}, ""))

    def choice(key: str, default: Choice) -> Choice:
        stored = file.values.choice(key, type(default))
        return flags.choice(key, type(default)) or stored or default

    # A config that is kept apart from the code can only mean the code's own folders.
    base = file.folder if is_within(start, file.folder) else root
    stored_baseline = file.values.text("baseline")
    default = Settings()
    return Settings(
        exclude=(
            *((base, pattern) for pattern in _patterns(file.values)),
            *(excludes.as_typed(pattern, root) for pattern in _patterns(flags)),
        ),
        rules_off=_rules_off(file.values, flags),
        fail_on=choice("fail-on", default.fail_on),
        min_severity=choice("min-severity", default.min_severity),
        min_confidence=choice("min-confidence", default.min_confidence),
        taxonomy=(*_taxonomies(file), *(taxonomy or ())),
        baseline=baseline or (None if stored_baseline is None else _path(file, "baseline", stored_baseline)),
        include_tests=include_tests,
        ignore_comments=not no_config,
        trusted=not no_config,
    )


def _patterns(values: Values) -> Iterator[str]:
    for text in values.texts("exclude"):
        try:
            yield excludes.checked(text)
        except ValueError as error:
            raise values.error("exclude", f"`{text}` is not a valid pattern") from error


def _rules_off(file: Values, flags: Values) -> frozenset[str]:
    on = set(RULES)
    for values in (file, flags):
        selected, ignored = values.rules("select"), values.rules("ignore")
        on = (on if selected is None else selected) - (ignored or set())
    if not on:
        values = flags if {"select", "ignore"} & flags.given.keys() else file
        raise values.error("ignore" if "ignore" in values.given else "select", "it leaves no rule to check")
    return frozenset(RULES.keys() - on)


def _taxonomies(file: Config) -> Iterator[Path]:
    for text in file.values.texts("taxonomy"):
        if not os.path.isfile(path := _path(file, "taxonomy", text)):  # noqa: PTH113 (it never raises)
            raise file.values.error("taxonomy", f"no such file: {path}")
        yield path


def _path(file: Config, key: str, text: str) -> Path:
    if not text.strip() or "\0" in text:
        raise file.values.error(key, f"{text!r} is not a file's name")
    return Path(display(Path(os.path.normpath(file.folder / text.replace("\\", "/"))), real_path(".")))
