import pytest

pytest.register_assert_rewrite("mending")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("AGENTIC_GUARD_DEBUG", "1")
    return folder
