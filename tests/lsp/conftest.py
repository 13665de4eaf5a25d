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
def shared():
    """A server takes a second to start, so most tests bring their folders to one that runs."""
    editor = Editor()
    yield editor
    assert editor.quit() == ""


@pytest.fixture
def start(shared):
    """Gives an editor with these folders open. Any option gives it a server of its own."""
    with ExitStack() as stack:

        def leave(folders):
            for uri in [each for each in shared.versions if each.startswith("file:")]:
                shared.close(uri)
            shared.change_folders(removed=folders)
            shared.history.clear()
            shared.messages.clear()

        def stop(editor):
            assert editor.quit() == ""

        def started(*folders, **options):
            if options:
                stack.callback(stop, editor := Editor(*folders, **options))
                return editor
            stack.callback(leave, folders)
            shared.change_folders(added=folders)
            return shared

        yield started
