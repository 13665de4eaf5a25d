"""Reads taxonomy files."""

import codecs
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from agentic_guard.errors import UsageError
from agentic_guard.resources import shipped
from agentic_guard.taxonomy.catalog import Taxonomy
from agentic_guard.taxonomy.schema import Document
from agentic_guard.taxonomy.validation import InvalidTaxonomy, validate

if TYPE_CHECKING or yaml.__with_libyaml__:
    from yaml import CSafeLoader as SafeLoader
else:
    from yaml import SafeLoader


def load(extra: Sequence[Path] = ()) -> Taxonomy:
    """The built-in taxonomy, overridden by each of these files in turn."""
    documents = [_built_in()]
    for path in extra:
        documents.append(_document(path, documents))
    return Taxonomy(documents[0], documents[1:])


@cache
def _built_in() -> Document:
    """An editor's server and a fix scan many times."""
    return _document(shipped("taxonomy.yaml"), ())


def _document(path: Path, earlier: Sequence[Document]) -> Document:
    try:
        return validate(parse(path), {group for each in earlier for group in each.words})
    except InvalidTaxonomy as error:
        raise UsageError(f"{path}: {error}") from error


class _Loader(SafeLoader):
    """Refuses a repeated key, where PyYAML would drop the first value without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise InvalidTaxonomy(f"line {key.start_mark.line + 1}: the key `{key.value}` is repeated")
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse(path: Path, reader: Callable[[str, type[SafeLoader]], object] = yaml.load) -> object:
    """The file's data; with `yaml.compose` as the reader, its nodes."""
    try:
        data = path.read_bytes()
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
        return reader(text, _Loader)
    except OSError as error:
        raise InvalidTaxonomy(f"cannot read this taxonomy: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InvalidTaxonomy(f"byte {error.start} is not valid {error.encoding}; save the file as UTF-8") from error
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        hint = "quote a value that starts with `{`, `*` or `@`, or that holds `: `"
        raise InvalidTaxonomy(f"{line}not valid YAML: {error.problem} ({hint})") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InvalidTaxonomy(f"not valid YAML: {str(error).splitlines()[0]}") from error
