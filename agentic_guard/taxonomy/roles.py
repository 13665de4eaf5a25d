"""What the run-time guard takes a tool for. The scanner asks the same question, to know what a guard will notice."""

from typing import NamedTuple

from agentic_guard.ir import Severity
from agentic_guard.taxonomy.catalog import Taxonomy

# Providers allow no more, and the matcher reads only the first words of a name.
LONGEST_NAME = 128


class Role(NamedTuple):
    source: bool = False
    """Its result is outside text, or nothing says otherwise."""
    sink: bool = False
    unclear: bool = False
    """It is unclassified, and not plainly a read."""
    fetches: bool = False
    """Its name says that it takes an address."""

    @property
    def acts(self) -> bool:
        return self.sink or self.unclear


def role(taxonomy: Taxonomy, name: str, description: str = "") -> Role:
    """The guard cannot see a tool's body, so it believes the worse of the name and the description."""
    if len(name) > LONGEST_NAME:
        return Role(source=True, unclear=True)
    named = taxonomy.classify(name)
    described = None if named and named.project else taxonomy.classify_description(description)
    verdicts = [each for each in (named, described) if each]
    source = not verdicts or any(each.source for each in verdicts)
    return Role(
        source=source,
        sink=any(each.sink not in (None, Severity.INFO) for each in verdicts),
        unclear=not verdicts and not taxonomy.reads(name),
        fetches=source and taxonomy.mentions(name, "address"),
    )


def takes_address(taxonomy: Taxonomy, parameter: str) -> bool:
    """Whether a parameter's value is an address even when it has no scheme."""
    return taxonomy.mentions(parameter[:LONGEST_NAME], "locator")


def joins_request(taxonomy: Taxonomy, parameter: str) -> bool:
    """Whether a parameter's value is sent along to an address that another parameter gives."""
    return taxonomy.mentions(parameter[:LONGEST_NAME], "request_part")
