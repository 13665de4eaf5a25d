from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("editing")

from editing import AGENT, TOOLS, Editor, write  # noqa: E402


@pytest.fixture
def project(tmp_path):
    """An agent and its tools, in a folder whose name a URI must escape."""
    folder = tmp_path / "my app é"
    write(folder, {"agent.py": AGENT, "tools.py": TOOLS})
    return folder


@pytest.fixture(scope="session")
def editors():
    """A server takes seconds to start, so tests bring their folders to one that runs."""
    running = {}
    yield running
    assert [each.quit() for each in running.values()] == [""] * len(running)


@pytest.fixture
def start(editors):
    """Gives an editor with these folders open. A `plain` one counts columns in bytes, and takes no versioned edits."""
    with ExitStack() as stack:

        def started(*folders, plain=False):
            if plain not in editors:
                editors[plain] = Editor("utf-8" if plain else "utf-16", versioned=not plain)
            stack.callback(editors[plain].leave, folders)
            editors[plain].change_folders(added=folders)
            return editors[plain]

        yield started
