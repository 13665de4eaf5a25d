"""The format of taxonomy.yaml. Users store files in it, so keys may be added and never changed."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

Level = Literal["low", "medium", "high", "critical"]
Text = Annotated[str, Meta(min_length=1)]
Patterns = Text | Annotated[list[Text], Meta(min_length=1)]


def listed(patterns: str | list[str]) -> list[str]:
    return [patterns] if isinstance(patterns, str) else patterns


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rationale: str = ""
    """Why the row is right. Findings quote it."""
    match: list[Text] = []
    """Names that this row must decide. `taxonomy check` tries them."""
    no_match: list[Text] = []
    """Names that it must not decide."""


class NameRow(Row, frozen=True, kw_only=True):
    """Classes a tool by the words of its name."""

    pattern: Text
    """Words joined by `_`; `{group}` stands for any word of that entry in `words`."""
    privilege: Annotated[int, Meta(ge=0, le=3)] | None = None
    """With `reversible`, it gives a sink's level. The default is 2."""
    trust_of_output: Literal["untrusted", "mixed", "trusted"] | None = None
    """`untrusted`, the default, and `mixed` make a source."""
    reversible: bool | None = None
    """Whether the effect can be undone. The default is true."""
    private: bool = False
    """It returns the user's own mail, files, records or secrets."""
    addressed: bool = False
    """It sends a message, so it is low when the code fixes the recipient."""


class ToolsRow(Row, frozen=True, kw_only=True):
    """The tools that something outside the project brings, by the names that the model sees."""

    sources: list[Text] = []
    sinks: dict[Text, Level] = {}
    private: list[Text] = []
    outlets: list[Text] = []
    """Tools that request a URL of the model's choosing."""
    harmless: list[Text] = []


class LibraryRow(ToolsRow, frozen=True, kw_only=True):
    """A library's tool or toolkit."""

    call: Patterns
    """Its dotted name; `*` stands for any run of characters."""
    select: str | None = None
    """The keyword whose list narrows a toolkit."""


class ServerRow(ToolsRow, frozen=True, kw_only=True):
    """A well-known MCP server."""

    server: Patterns
    """Its package, module, image, or URL without the scheme."""
    read_only: list[Text] = []
    """Flags, variables and headers that take its sinks away."""


CallKind = Literal[
    "shell",  # Starts a process. `argument` is the command.
    "code",  # Evaluates code on the host.
    "deserialize",  # Builds objects from bytes in a way that can run code.
    "sql",  # Runs SQL text. `argument` is the text.
    "open",  # Opens the path in `argument`; the mode, which follows it, says whether it writes.
    "read",  # Reads the file or folder in `argument`.
    "write",  # Writes, moves or copies the file in `argument`.
    "delete",  # Deletes the file or folder in `argument`.
    "fetch",  # Gets the URL in `argument` and returns what is there.
    "post",  # Makes an HTTP write to the URL in `argument`.
    "request",  # Is a fetch or a post, by the method that comes before the URL.
    "send",  # Sends a message. `argument` is the recipient, or holds it.
    "act",  # Changes the world in another way, as much as `level` says.
    "source",  # Returns text that a third party can write.
    "records",  # Returns the operator's or the user's own data.
    "remember",  # Writes long-term memory.
    "recall",  # Reads it back.
    "state",  # Changes only the state of the agent's own run.
    "model",  # Calls a language model.
    "setting",  # Returns the operator's configuration, from the environment or a prompt hub.
    "opaque",  # Returns a number, a date or an id: no text passes through it.
    "escape",  # Passes text on, made safe for the dangers in `protects`.
    "log",  # Only prints or logs.
]


class CallRow(Row, frozen=True, kw_only=True):
    """What a library call does."""

    call: Patterns
    """Its dotted name from the import on, without brackets: `smtplib.SMTP.sendmail`."""
    kind: CallKind
    argument: list[int | Text] = []
    """The dangerous argument: its position from 0, its keywords, or `self` for the receiver."""
    level: Level | None = None
    """Overrides the level that the kind implies."""
    private: bool = False
    protects: list[Literal["shell", "sql", "path", "url"]] = []


class InputRow(Row, frozen=True, kw_only=True):
    """Where a user's text enters a program."""

    call: Patterns
    user: Literal["remote", "local"]
    via: Literal["value", "handler"] = "value"
    """`value`: the name, or what calling it returns, is the text. `handler`: the function that it is
    given or decorates gets the text as arguments."""


class ApprovalRow(Row, frozen=True, kw_only=True):
    """A call that waits for a person."""

    call: Patterns
    answer: Literal["text", "boolean", "any", "raises"] = "boolean"
    """What comes back. `raises`: nothing does unless the person agrees, as with a decorator."""


class Document(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What tools, MCP servers and library calls can do."""

    words: dict[Text, list[Text]] = {}
    """Groups of words, which a pattern names as `{group}`. A list adds to the built-in group of its name."""
    sources: list[NameRow] = []
    sinks: list[NameRow] = []
    both: list[NameRow] = []
    harmless: list[NameRow] = []
    library_tools: list[LibraryRow] = []
    toolkits: list[LibraryRow] = []
    mcp_servers: list[ServerRow] = []
    calls: list[CallRow] = []
    inputs: list[InputRow] = []
    approvals: list[ApprovalRow] = []

    def sections(self) -> Iterator[tuple[str, Sequence[Row]]]:
        """Each list of rows, with its key."""
        return ((key, getattr(self, key)) for key in self.__struct_fields__ if key != "words")
