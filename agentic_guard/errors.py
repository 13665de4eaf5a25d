"""The one exception that callers are meant to catch."""


class UsageError(Exception):
    """A scan or a guard cannot start as asked. The message names the path, file or value at fault."""
