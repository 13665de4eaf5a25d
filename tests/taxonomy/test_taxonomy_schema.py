"""taxonomy.schema.json is made from the structs. `UPDATE_SNAPSHOTS=1` rewrites it."""

import ast
import inspect
import json
import os
from itertools import pairwise

import msgspec
import pytest
import yaml
from jsonschema import Draft7Validator
from typer.testing import CliRunner

from agentic_guard.cli import app
from agentic_guard.resources import shipped
from agentic_guard.taxonomy import schema

FILE = shipped("taxonomy.schema.json")


def field_docs(struct):
    """The string under each field, which msgspec cannot see."""
    own = (each for each in struct.__mro__ if each.__module__ == schema.__name__)
    return {
        field.target.id: " ".join(after.value.value.split())
        for each in own
        for field, after in pairwise(ast.parse(inspect.getsource(each)).body[0].body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def or_empty(value):
    """The loader takes a key with no value as left out."""
    options = value.get("anyOf", [value])
    return {"anyOf": [*(each for each in options if each != {"type": "null"}), {"type": "null"}]}


def generated():
    _, structs = msgspec.json.schema_components([schema.Document], ref_template="#/definitions/{name}")
    for name, struct in structs.items():
        docs = field_docs(getattr(schema, name))
        for key, value in struct["properties"].items():
            notes = {"description": docs.get(key), "default": value.pop("default", None)}
            if key == "words":
                value["additionalProperties"] = or_empty(value["additionalProperties"])
            value = value if key in struct["required"] else or_empty(value)
            struct["properties"][key] = {note: text for note, text in notes.items() if text} | value
    root = structs.pop("Document") | {"title": "agentic-guard taxonomy", "type": ["object", "null"]}
    # Draft 7 is the newest that every YAML editor reads.
    return {"$schema": "http://json-schema.org/draft-07/schema#", **root, "definitions": structs}


def errors(text):
    return list(Draft7Validator(json.loads(FILE.read_bytes())).iter_errors(yaml.safe_load(text)))


def test_the_shipped_schema_is_current():
    if os.environ.get("UPDATE_SNAPSHOTS"):
        FILE.write_text(json.dumps(generated(), indent=2) + "\n", encoding="utf-8")
    Draft7Validator.check_schema(generated())
    assert json.loads(FILE.read_bytes()) == generated()


def test_the_command_prints_it():
    result = CliRunner().invoke(app, ["taxonomy", "schema"])
    assert result.exit_code == 0
    assert json.loads(result.stdout) == generated()


def test_the_built_in_file_fits():
    assert errors(shipped("taxonomy.yaml").read_bytes()) == []


@pytest.mark.parametrize("text", ["", "sinks:", "words: {mail: }", "sinks: [{pattern: zap, rationale: , match: }]"])
def test_an_editor_accepts_the_blanks_that_the_loader_does(text):
    assert errors(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "sink: []",
        "sinks: [{privilege: 1}]",
        "sinks: [{pattern: zap, privilege: 4}]",
        "sinks: [{pattern: zap, reversable: true}]",
        "calls: [{call: a.b, kind: explode}]",
        "toolkits: [{call: a.B, sinks: {zap: huge}}]",
    ],
)
def test_an_editor_marks_a_mistake(text):
    assert errors(text)
