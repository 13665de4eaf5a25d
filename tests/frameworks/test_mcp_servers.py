"""The MCP servers that a project defines."""

import pytest
from projects import FUNCTIONS, MAIL, SENDS, SERVER, gaps, sinks
from scanning import cases, found, scan

START = """
    from fastmcp import FastMCP
    from fastmcp.server import create_proxy
    from fastmcp.tools import Tool
    from mcp import types
    from mcp.server import Server

    server = FastMCP('desk', tools=[read_email])
"""
OWN_TAXONOMY = {"pyproject.toml": "[tool.agentic-guard]\ntaxonomy = ['ours.yaml']"}
INNER = "inner = FastMCP('inner'); inner.tool(send_email)"
CLIENT = """
    from pydantic_ai import Agent
    from pydantic_ai.mcp import MCPToolset
    Agent('m', toolsets=[MCPToolset({})])
"""


def serve(*parts, files=None):
    return scan(FUNCTIONS, START, *parts, files=files)


def offered(result, name="desk"):
    return {tool.name for server in result.servers if server.name == name for tool in server.tools} - {"read_email"}


@cases(
    ("source", "names"),
    {
        "a call": ("server.tool(send_email)", {"send_email"}),
        "a name": ("server.tool('post')(send_email)", {"post"}),
        "a keyword": ("server.add_tool(fn=send_email, name='post')", {"post"}),
        "an object": ("server.add_tool(Tool.from_function(send_email, name='post'))", {"post"}),
        "one that the program calls": ("@server.tool()\ndef post(to): ...\npost(elsewhere.name)", {"post"}),
        "a resource": ("server.resource('mail://a')(send_email); server.prompt(send_email)", set()),
        "enabled again": (
            "server.tool(send_email); server.disable(names={'send_email'}); server.enable(names={'send_email'})",
            {"send_email"},
        ),
        "mounted": (f"{INNER}; server.mount(inner)", {"send_email"}),
        "a namespace": (f"{INNER}; server.mount(inner, namespace='mail')", {"mail_send_email"}),
        "a prefix first": (f"{INNER}; server.import_server('mail', inner)", {"mail_send_email"}),
        "a circle": (f"{INNER}; server.mount(inner); inner.mount(server)", {"send_email"}),
        "a proxy": ("server.mount(create_proxy('mail.py'))", {"send_email"}),
        "an old proxy": ("server.mount(FastMCP.as_proxy('mail.py'))", {"send_email"}),
        "a web app's mount": ("server.http_app().mount('/static', elsewhere.files)", set()),
    },
)
def test_tools(source, names):
    result = serve(source, files=SERVER)
    assert (offered(result), gaps(result)) == (names, "")


@cases(
    ("source", "gap"),
    {
        "an unseen tool": ("server.add_tool(elsewhere.helper)", "elsewhere.helper"),
        "an unseen function": ("server.tool(elsewhere.helper)", "elsewhere.helper"),
        "one with options": ("server.tool(name='a')(elsewhere.helper)", "elsewhere.helper"),
        "an unseen list": ("FastMCP('b', tools=elsewhere.tools)", "elsewhere.tools"),
        "an unseen server": ("server.mount(elsewhere.server)", "an MCP server"),
        "a provider": ("server.add_provider(elsewhere.provider)", "elsewhere.provider"),
        "an API": ("FastMCP.from_openapi(elsewhere.spec)", "`from_openapi`"),
        "a remote proxy": ("create_proxy('https://mcp.acme.example')", "mcp.acme.example"),
        "an unseen low-level list": ("Server('b').list_tools()(lambda: elsewhere.tools)", "elsewhere.tools"),
        "no low-level list": ("Server('b', on_call_tool=send_email)", "`list_tools`"),
    },
)
def test_what_is_not_read_is_a_gap(source, gap):
    assert gap in gaps(serve(source))


def test_a_client_has_its_servers_gaps():
    result = scan(CLIENT.format("'mail.py'"), files={"mail.py": MAIL + "\n    import acme; server.add_tool(acme.x)"})
    assert {each.agent for each in result.diagnostics} == {"mail", "Agent"}


@cases(
    ("hint", "expected"),
    {
        "an object": ("types.ToolAnnotations(readOnlyHint=True)", {"medium"}),
        "a dict": ("{'read_only_hint': True}", {"medium"}),
        "false": ("{'readOnlyHint': False}", set()),
    },
)
def test_a_read_only_hint_is_held_against_the_body(hint, expected):
    tool = f"""
        import sqlite3
        @server.tool(annotations={hint})
        def tidy(): sqlite3.connect('desk.db').execute('DELETE FROM queue')
    """
    assert {*found(serve(tool), "IG003").values()} == expected


def test_a_server_alone_is_low_and_its_client_is_not():
    assert sinks(scan(MAIL)) == {"send_email": "low"}
    connected = scan(CLIENT.format("'mail.py'"), files=SERVER)
    assert (sinks(connected), len(connected.findings)) == (SENDS, 1)


@cases(
    "config",
    {
        "mcpServers": "{'mcpServers': {'crm': {'command': 'npx', 'args': ['-y', '@acme/crm-mcp@2']}}}",
        "servers": "{'servers': {'crm': {'command': 'docker', 'args': ['run', '--env-file', 'env', '@acme/crm-mcp']}}}",
        "httpUrl": "{'mcpServers': {'crm': {'httpUrl': 'https://mcp.acme.example/crm'}}}",
        "a URL": "'https://mcp.acme.example/crm'",
    },
)
def test_a_project_can_describe_a_server(config):
    row = "{server: ['@acme/crm-mcp', mcp.acme.example/crm], sources: [case], sinks: {close: high}}"
    files = {"ours.yaml": f"mcp_servers: [{row}]", **OWN_TAXONOMY}
    assert sinks(scan(CLIENT.format(config), files=files)) == {"close": "high"}


def test_one_unseen_server_among_others_is_a_gap():
    result = scan("import acme", CLIENT.format("'mail.py' if acme.local else acme.server"), files=SERVER)
    assert "an MCP server" in gaps(result)


def test_a_dispatcher_can_branch_on_an_enum():
    source = """
        from enum import Enum
        class Job(str, Enum):
            STATUS, RUN = 'status', 'run'
        low = Server('low')
        low.list_tools()(lambda: [types.Tool(name=Job.STATUS), types.Tool(name=Job.RUN.value)])
        @low.call_tool()
        def dispatch(name, arguments):
            match name:
                case Job.RUN: os.system(arguments['line'])
    """
    assert list(found(serve(source), "IG003")) == ["run: os.system"]


@pytest.mark.parametrize("row", ["vendor/crm.py", "crm.py"])
def test_a_projects_row_can_give_the_end_of_a_scripts_path(row):
    client = CLIENT.format("os.path.join(os.path.dirname(__file__), 'vendor', 'crm.py')")
    assert "vendor/crm.py`" in gaps(scan("import os", client))
    files = {"ours.yaml": f"mcp_servers: [{{server: {row}, sources: [case], sinks: {{close: high}}}}]", **OWN_TAXONOMY}
    assert sinks(scan("import os", client, files=files)) == {"close": "high"}


def test_a_low_level_server_can_list_adks_tools():
    source = """
        from google.adk.tools import FunctionTool
        from google.adk.tools.mcp_tool.conversion_utils import adk_to_mcp_tool_type
        Server('low').list_tools()(lambda: [adk_to_mcp_tool_type(FunctionTool(func=send_email))])
    """
    assert offered(serve(source), "low") == {"send_email"}
