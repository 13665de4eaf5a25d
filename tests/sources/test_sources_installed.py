"""Libraries that `pip install --target` put beside a project's own files."""

from scanning import found, scan

APP = """
    import requests
    from agents import Agent, function_tool

    @function_tool
    def look(url: str):
        return requests.get(url).text

    Agent(name="reader", tools=[look])
"""
LIBRARIES = {
    "requests/__init__.py": "def get(url): ...",
    "requests-2.0.dist-info/RECORD": "requests/__init__.py,sha256=abc,17\nrequests-2.0.dist-info/RECORD,,",
    "six.py": "print 'old'",
    "six-1.0.dist-info/RECORD": "six.py,sha256=abc,11",
}


def test_they_are_known_by_name_and_not_read():
    result = scan(APP, files=LIBRARIES)
    assert (result.files_scanned, result.diagnostics) == (1, ())
    assert found(result, "IG003")


def test_an_unpacked_wheel_is_scanned():
    assert scan(files={"bot/app.py": APP, "bot-1.0.dist-info/RECORD": "bot/app.py,,"}).agents_seen == 1
