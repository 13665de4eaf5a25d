"""The questions that the analyzer asks of the taxonomy."""

from collections.abc import Callable, Sequence

from agentic_guard.taxonomy.descriptions import gist
from agentic_guard.taxonomy.dotted import DottedIndex
from agentic_guard.taxonomy.lexicon import Lexicon, is_group
from agentic_guard.taxonomy.phrases import Phrase
from agentic_guard.taxonomy.schema import ApprovalRow, CallRow, Document, InputRow, LibraryRow, Row, ServerRow, listed
from agentic_guard.taxonomy.spelling import words
from agentic_guard.taxonomy.verdicts import Match, Verdict, patterns, weigh


class Taxonomy:
    """The built-in file and the project's own. The last file with a matching row decides."""

    def __init__(self, built_in: Document, project: Sequence[Document] = ()) -> None:
        files = (built_in, *project)
        self._project_rows = [row for file in project for _, rows in file.sections() for row in rows]
        self.has_project_calls = any(file.calls or file.approvals or file.inputs for file in project)
        self._lexicon = Lexicon(file.words for file in files)
        self._patterns = [patterns(file) for file in files]
        self._library = DottedIndex([*file.library_tools, *file.toolkits] for file in files)
        self._calls = DottedIndex(file.calls for file in files)
        self._inputs = DottedIndex(file.inputs for file in files)
        self._approvals = DottedIndex(file.approvals for file in files)
        self._servers = [
            {server_key(name): row for row in file.mcp_servers for name in listed(row.server)} for file in files
        ]
        self._verdicts: dict[str, Verdict | None] = {}
        self._gists: dict[str, Verdict | None] = {}
        self._reads: dict[str, bool] = {}
        self._terms: dict[str, frozenset[str]] = {}

    def classify(self, name: str) -> Verdict | None:
        """What a tool's name says that it does."""
        if name not in self._verdicts:
            self._verdicts[name] = self._judge(Phrase(words(name), self._lexicon), "name", lambda match: True)
        return self._verdicts[name]

    def classify_description(self, text: str) -> Verdict | None:
        """What a description's first sentence says. It takes a leading verb and its object: one word proves little."""
        if text not in self._gists:
            phrase = Phrase(gist(text, self._lexicon), self._lexicon)
            self._gists[text] = self._judge(phrase, "description", lambda m: m.size > 1 and phrase.opens_clause(m.verb))
        return self._gists[text]

    def reads(self, name: str) -> bool:
        """Whether the name promises that the tool only reads."""
        if name not in self._reads:
            verdict = self.classify(name) if (reads := Phrase(words(name), self._lexicon).reads()) else None
            self._reads[name] = reads and (verdict is None or verdict.sink is None)
        return self._reads[name]

    def mentions(self, name: str, group: str) -> bool:
        """Whether a word of the name, or a run of its words, is in that `words` group."""
        if name not in self._terms:
            self._terms[name] = frozenset(filter(is_group, self._lexicon.find(words(name))))
        return f"{{{group}}}" in self._terms[name]

    def names_recipient(self, name: str) -> bool:
        """Whether a parameter or key says who gets a message, as `to_email` does and `email_body` does not."""
        return self.mentions(name, "recipient") and not self.mentions(name, "not_recipient")

    def library(self, dotted: str) -> LibraryRow | None:
        return self._library.get(dotted)

    def server(self, identity: str) -> ServerRow | None:
        """The row for a package, module, image, or URL without its scheme."""
        key = server_key(identity)
        prefixes = [key[:end] for end in range(len(key), 0, -1) if end == len(key) or key[end] in "/?#:"]
        return next((rows[name] for rows in reversed(self._servers) for name in prefixes if name in rows), None)

    def call(self, dotted: str) -> CallRow | None:
        return self._calls.get(dotted)

    def input(self, dotted: str) -> InputRow | None:
        return self._inputs.get(dotted)

    def approval(self, dotted: str) -> ApprovalRow | None:
        return self._approvals.get(dotted)

    def is_project(self, row: Row) -> bool:
        """Whether a row that this taxonomy returned is from one of the project's files."""
        return any(row is own for own in self._project_rows)

    def forget(self) -> None:
        """Drop the remembered answers about names, for a process that never stops meeting new ones."""
        for known in (self._verdicts, self._gists, self._reads, self._terms):
            known.clear()

    def _judge(self, phrase: Phrase, subject: str, counts: Callable[[Match], bool]) -> Verdict | None:
        for layer in reversed(range(len(self._patterns))):
            possible = (each for each in self._patterns[layer] if each.terms[0] in phrase.found)
            matches = (Match(each, spans) for each in possible for spans in phrase.matches(each.terms))
            if verdict := weigh(phrase, list(filter(counts, matches)), subject=subject, project=layer > 0):
                return verdict
        return None


def server_key(identity: str) -> str:
    return identity.lower().replace("_", "-").rstrip("/")
