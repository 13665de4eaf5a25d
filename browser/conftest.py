"""Opens real reports in the Chromium on the PATH."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium")
    assert path, "these tests need `chromium` on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def report_of(tmp_path_factory):
    """Scans a project, given the text of each file, and returns the report's address."""

    def scan(files):
        folder = tmp_path_factory.mktemp("project")
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "agentic_guard", "scan", "-f", "html", "-o", "report.html", "--fail-on=none"]
        subprocess.run(command, cwd=folder, check=True)
        return (folder / "report.html").as_uri()

    return scan


@pytest.fixture
def visit(chromium):
    """Opens a report offline. The test fails if the page logs anything, as a breach of its policy would make it."""
    pages, logged = [], []

    def open_page(address, **options):
        page = chromium.new_page(**{"viewport": {"width": 1366, "height": 768}, "offline": True, **options})
        pages.append(page)
        page.on("console", lambda message: logged.append(message.text))
        page.on("pageerror", logged.append)
        page.on("request", lambda request: request.url == address or logged.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert logged == []
