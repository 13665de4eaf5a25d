"""A project's own taxonomy files: what they override, and how their mistakes are reported."""

import pickle
import re
from pathlib import Path

import pytest

from agentic_guard.errors import UsageError
from agentic_guard.taxonomy import Taxonomy, Verdict, load


def loaded(folder: Path, *contents: str | bytes) -> Taxonomy:
    paths = [folder / f"own{number}.yaml" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load(paths)


def verdict(taxonomy: Taxonomy, name: str) -> Verdict:
    found = taxonomy.classify(name)
    assert found is not None
    return found


@pytest.mark.parametrize(
    ("keys", "level"),
    [
        ("privilege: 3, reversible: false", "critical"),
        ("privilege: 3, reversible: true", "high"),
        ("privilege: 2, reversible: no", "high"),
        ("privilege: 2, reversible: true", "medium"),
        ("privilege: 1, reversible: false", "low"),
        ("privilege: 0", "info"),
        ("privilege: 3", "high"),
        ("rationale: ", "medium"),
    ],
)
def test_privilege_and_reversibility_give_the_level(tmp_path: Path, keys: str, level: str) -> None:
    taxonomy = loaded(tmp_path, f"sinks: [{{pattern: zap_widget, {keys}}}]")
    assert verdict(taxonomy, "acmeZapWidgets").sink == level


@pytest.mark.parametrize(
    ("text", "source", "sink", "private", "harmless"),
    [
        ("sources: [{pattern: zap}]", True, None, False, False),
        ("sources: [{pattern: zap, privilege: 1, trust_of_output: mixed}]", True, None, False, False),
        ("sources: [{pattern: zap, trust_of_output: trusted}]", False, None, False, True),
        ("sources: [{pattern: zap, trust_of_output: trusted, private: true}]", False, None, True, False),
        ("sinks: [{pattern: zap, trust_of_output: untrusted}]", False, "medium", False, False),
        ("both: [{pattern: zap}]", True, "medium", False, False),
        ("both: [{pattern: zap, trust_of_output: trusted}]", False, "medium", False, False),
    ],
)
def test_sections(tmp_path: Path, text: str, source: bool, sink: str | None, private: bool, harmless: bool) -> None:
    found = verdict(loaded(tmp_path, text), "zap")
    assert (found.source, found.sink, found.private, found.harmless) == (source, sink, private, harmless)


def test_a_project_row_silences_the_built_in_rows(tmp_path: Path) -> None:
    taxonomy = loaded(tmp_path, "harmless: [{pattern: email, rationale: ours is a mock}]")
    assert verdict(taxonomy, "read_and_send_email") == Verdict(
        False, None, False, False, True, True, "its name matches `email`: ours is a mock"
    )
    assert not verdict(taxonomy, "run_shell").project


def test_a_later_file_wins(tmp_path: Path) -> None:
    taxonomy = loaded(tmp_path, "sinks: [{pattern: zap_widget}, {pattern: zip}]", "harmless: [{pattern: zap}]")
    assert verdict(taxonomy, "zap_widget").harmless
    assert verdict(taxonomy, "zip").sink == "medium"


def test_words_extend_a_built_in_group(tmp_path: Path) -> None:
    taxonomy = loaded(tmp_path, "words: {mail: [courriel], send: [envoyer]}")
    assert verdict(taxonomy, "envoyer_courriel").sink == "high"
    assert verdict(taxonomy, "read_email").source


def test_groups_may_hold_each_other(tmp_path: Path) -> None:
    taxonomy = loaded(tmp_path, "words: {one: [zap, '{two}'], two: [zip, '{one}']}")
    assert taxonomy.mentions("zap", "two")
    assert taxonomy.mentions("zip", "one")


def test_project_rows_override_more_specific_built_in_ones(tmp_path: Path) -> None:
    text = "calls: [{call: os.*, kind: log}]\nmcp_servers: [{server: api.githubcopilot.com, harmless: [ping]}]"
    taxonomy = pickle.loads(pickle.dumps(loaded(tmp_path, text)))
    assert taxonomy.call("os.system").kind == "log"
    assert taxonomy.server("api.githubcopilot.com/mcp").harmless == ["ping"]
    assert taxonomy.is_project(taxonomy.call("os.system"))
    assert not taxonomy.is_project(taxonomy.call("subprocess.run"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_line_ends_and_empty_sections(tmp_path: Path, encoding: str) -> None:
    text = "words:\r\nsources:\r\nsinks:\r\n  - pattern: überweisen\r\n    rationale: déjà payé\r\n"
    taxonomy = loaded(tmp_path, text.encode(encoding), "", "# nothing yet\n")
    assert verdict(taxonomy, "geld_überweisen").reason == "its name matches `überweisen`: déjà payé"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sink: []", "unknown section `sink`; did you mean `sinks`?"),
        ("- pattern: zap", "expected a mapping of sections"),
        ("sinks: {pattern: zap}", "`sinks`: expected a list of entries"),
        ("sinks: [zap]", "`sinks` entry 1 (`zap`): expected a mapping"),
        ("sinks: [{privilege: 1}]", "`sinks` entry 1: Object missing required field `pattern`"),
        ("sinks: [{pattern: a}, {pattern: zap, privilege: 4}]", "`sinks` entry 2 (`zap`): key `privilege`: Expected"),
        ("sinks: [{pattern: zap, reversable: true}]", "(`zap`): unknown key `reversable`; did you mean `reversible`?"),
        ("sources: [{pattern: zap, trust_of_output: some}]", "(`zap`): key `trust_of_output`: Invalid enum value"),
        ("sinks: [{pattern: '{sned}_zap'}]", "key `pattern`: `words` has no group `sned`; did you mean `send`?"),
        ("sinks: [{pattern: '{send_zap'}]", "key `pattern`: its braces do not pair up"),
        ("sinks: [{pattern: '*'}]", "key `pattern`: it has no words"),
        ("words: {refusal: [no]}", "`words`, group `refusal`: False is not text"),
        ("words: {mail: ['{mial}']}", "`words`, group `mail`: `words` has no group `mial`"),
        ("calls: [{call: [a.b, a.c], kind: act}]", "`calls` entry 1 (`a.b`): key `level`: kind `act` needs a level"),
        ("calls: [{call: a.b, kind: escape}]", "(`a.b`): key `protects`"),
        ("calls: [{call: a.b, kind: sql, argument: [-1]}]", "(`a.b`): key `argument`"),
        ("toolkits: [{call: a.B, sinks: {zap: huge}}]", "`toolkits` entry 1 (`a.B`): key `sinks`: Invalid enum value"),
        ("toolkits: [{call: a.B, sources: [zap], harmless: [zap]}]", "key `harmless`: `zap` is in another list too"),
        ("mcp_servers: [{server: 'https://example.com'}]", "key `server`: write a URL without its scheme"),
        ("sinks: []\nsources: []\nsinks: []", "line 3: the key `sinks` is repeated"),
        ("sinks:\n  - pattern: {send}_zap", "line 2: not valid YAML"),
        ("sinks: !!python/name:os.getcwd", "line 1: not valid YAML"),
        ("sinks: \x00", "not valid YAML"),
        (b"# caf\xe9", "byte 5 is not valid utf-8"),
    ],
)
def test_an_error_names_the_file_the_entry_and_the_key(tmp_path: Path, content: str | bytes, message: str) -> None:
    with pytest.raises(UsageError) as raised:
        loaded(tmp_path, content)
    assert str(raised.value).startswith(f"{tmp_path / 'own0.yaml'}: ")
    assert message in str(raised.value)


def test_a_missing_file_is_named(tmp_path: Path) -> None:
    with pytest.raises(UsageError, match=r"absent\.yaml: cannot read this taxonomy"):
        load([tmp_path / "absent.yaml"])


def test_the_examples_in_the_docs_load(tmp_path: Path) -> None:
    page = (Path(__file__).parents[2] / "docs" / "taxonomy.md").read_text(encoding="utf-8")
    taxonomy = loaded(tmp_path, *re.findall(r"```yaml\n(.*?)```", page, re.DOTALL))
    assert verdict(taxonomy, "acmeDispatchCouriers").sink == "high"
    assert verdict(taxonomy, "get_waybill").source
    assert verdict(taxonomy, "send_heartbeat").harmless
