"""What the tests of several frameworks share: two tools, a server, and a way to read a result."""

from dataclasses import replace

from scanning import found, scan

FUNCTIONS = """
    import json, os, requests, sys
    import elsewhere

    def read_email(): ...
    def send_email(to: str, body: str): ...
"""
MAIL = """
    from mcp.server.fastmcp import FastMCP
    server = FastMCP('mail')

    @server.tool()
    def read_email(): ...

    @server.tool()
    def send_email(to: str, body: str): ...
"""
SERVER = {"mail.py": MAIL}
SENDS = {"send_email": "high"}


def scan_app(*parts, files=SERVER):
    """Only the findings in `app.py`. A server beside it that it does not use has one of its own."""
    result = scan(*parts, files=files)
    return replace(result, findings=tuple(each for each in result.findings if each.location.file == "app.py"))


def sinks(result):
    """IG001's severity for each sink, in a project that was read in full."""
    assert result.agents or result.servers
    assert not result.diagnostics
    return found(result, "IG001")


def gaps(result):
    return "\n".join(each.message for each in result.diagnostics)
