"""An agent holds the tools of the MCP servers that it connects to."""

import json

from projects import scan_app
from scanning import cases, found, scan, tools, worst

START = """
    import json, os, sys
    from pathlib import Path
    from agents import Agent, HostedMCPTool, WebSearchTool
    from agents.mcp import MCPServerSse, MCPServerStdio, MCPServerStreamableHttp, create_static_tool_filter
    from langchain.agents import create_agent
    from langchain.mcp import MCPAdapter
    from langchain_mcp_adapters.client import MultiServerMCPClient
    from langchain_mcp_adapters.tools import load_mcp_tools
    from mcp import ClientSession, StdioServerParameters, stdio_client

    MAIL = {'command': 'python', 'args': ['mail.py']}
"""
CONNECT = """
    async def main():
        async with {} as server:
            Agent(name='a', mcp_servers=[server])
"""
TOOLS = """
    @server.tool()
    def read_email(): ...

    @server.tool(name='send_email')
    def deliver(to: str, body: str): ...

    @server.resource('mail://drafts')
    def drafts(): ...
"""
SERVER = "\n    from mcp.server.fastmcp import FastMCP\n    server = FastMCP('mail')" + TOOLS
FILES = {
    "mail.py": SERVER,
    "servers/post.py": SERVER,
    "mcp.json": json.dumps({"mcpServers": {"mail": {"command": "python", "args": ["mail.py"]}}}),
}
GITHUB = "'url': 'https://api.githubcopilot.com/mcp/'"


def connect(server, files=FILES):
    return scan_app(START, CONNECT.format(server), files=files)


def launch(line):
    command, *args = line.split()
    return connect(f"MCPServerStdio(params={ {'command': command, 'args': args} })")


@cases(
    "params",
    {
        "script": "MAIL",
        "uv run": "{'command': 'uv', 'args': ['run', 'servers/post.py']}",
        "uv with a directory": "{'command': 'uv', 'args': ['--directory', 'servers', 'run', 'post.py']}",
        "module": "{'command': sys.executable, 'args': ['-m', 'servers.post']}",
        "pathlib": "{'command': 'python', 'args': [str(Path(__file__).parent / 'servers' / 'post.py')]}",
        "os.path": "{'command': 'python', 'args': [os.path.join(os.path.dirname(__file__), 'mail.py')]}",
        "config file": "json.load(open('mcp.json'))['mcpServers']['mail']",
    },
)
def test_a_server_of_the_project_is_followed(params):
    result = connect(f"MCPServerStdio({params})")
    assert (tools(result), found(result, "IG001")) == ({"read_email", "send_email"}, {"send_email": "high"})
    assert not result.diagnostics


@cases(
    "server",
    {
        "mcp 2": "\n    from mcp.server import MCPServer\n    server = MCPServer('mail')" + TOOLS,
        "fastmcp": """
        from fastmcp import FastMCP
        server = FastMCP('mail')
        @server.tool
        def read_email(): ...
        @server.tool('send_email')
        def deliver(to, body): ...
    """,
        "add_tool": """
        from mcp.server.fastmcp import FastMCP
        def read_email(): ...
        def send_email(to, body): ...
        server = FastMCP('mail')
        for each in (read_email, send_email):
            server.add_tool(each)
    """,
        "low level": """
        from mcp.server import Server
        from mcp.types import Tool
        server = Server('mail')
        @server.list_tools()
        async def listed():
            return [Tool(name='read_email', inputSchema={}), Tool(name='send_email', inputSchema={})]
        @server.call_tool()
        async def call(name, arguments): ...
    """,
    },
)
def test_the_ways_to_define_a_server(server):
    assert found(connect("MCPServerStdio(MAIL)", {"mail.py": server}), "IG001") == {"send_email": "high"}


@cases(
    "line, sink, level",
    {
        "npx": ("npx -y @modelcontextprotocol/server-filesystem .", "write_file", "medium"),
        "a version": ("npx @playwright/mcp@latest", "browser_run_code_unsafe", "critical"),
        "cmd": ("cmd /c npx -y @modelcontextprotocol/server-slack", "slack_post_message", "high"),
        "uvx": ("uvx mcp-server-git --repository .", "git_commit", "medium"),
        "python -m": ("python -m mcp_server_git", "git_commit", "medium"),
        "docker": ("docker run -i --rm -e TOKEN ghcr.io/github/github-mcp-server:v1", "push_files", "high"),
        "Gmail": ("npx @gongrzhe/server-gmail-autoauth-mcp", "send_email", "high"),
    },
)
def test_a_well_known_server(line, sink, level):
    assert found(launch(line), "IG001")[sink] == level


@cases(
    "line",
    {
        "a source alone": "uvx mcp-server-fetch",
        "neither end": "uvx mcp-server-time",
        "only what was stored": "npx -y @modelcontextprotocol/server-memory",
        "read-only flag": "docker run -i ghcr.io/github/github-mcp-server stdio --read-only",
    },
)
def test_a_well_known_server_that_is_safe_alone(line):
    assert worst(launch(line), "IG001") is None


@cases(
    "server, level",
    {
        "by URL": (f"MCPServerStreamableHttp({{{GITHUB}}})", "high"),
        "by URL, over SSE": (f"MCPServerSse(params={{{GITHUB}}})", "high"),
        "read-only header": (f"MCPServerStreamableHttp({{{GITHUB}, 'headers': {{'X-MCP-Readonly': 'true'}}}})", None),
        "sink allowed": ("MCPServerStdio(MAIL, tool_filter=create_static_tool_filter(None, ['other']))", "high"),
        "sink not allowed": ("MCPServerStdio(MAIL, tool_filter=create_static_tool_filter(['read_email']))", None),
        "sink blocked": ("MCPServerStdio(MAIL, tool_filter={'blocked_tool_names': ['send_email']})", None),
        "filter function": ("MCPServerStdio(MAIL, tool_filter=lambda ctx, tool: tool.name.startswith('read'))", None),
        "approval": ("MCPServerStdio(MAIL, require_approval='always')", None),
    },
)
def test_a_clients_settings_apply(server, level):
    assert worst(connect(server), "IG001") == level


@cases("allowed, level", {"with a sink": (["issue_read", "push_files"], "high"), "without": (["issue_read"], None)})
def test_a_hosted_server_is_narrowed(allowed, level):
    config = {"server_url": "https://api.githubcopilot.com/mcp/", "require_approval": "never", "allowed_tools": allowed}
    assert worst(scan(START, f"Agent(name='a', tools=[HostedMCPTool(tool_config={config})])"), "IG001") == level


@cases(
    "source",
    {
        "several servers": """
        async def main():
            create_agent('gpt', await MultiServerMCPClient({'mail': MAIL}).get_tools())
    """,
        "a config file": """
        async def main():
            config = json.loads(Path('mcp.json').read_text())
            create_agent('gpt', await MultiServerMCPClient(config['mcpServers']).get_tools())
    """,
        "a session": """
        async def main():
            async with stdio_client(StdioServerParameters(**MAIL)) as (read, write):
                async with ClientSession(read, write) as session:
                    create_agent('gpt', await load_mcp_tools(session))
    """,
        "an adapter": """
        async def main():
            async with MCPAdapter(Path('mail.py')) as adapter:
                create_agent('gpt', await adapter.list_tools())
    """,
        "an exit stack": """
        from contextlib import AsyncExitStack
        async def main():
            async with AsyncExitStack() as stack:
                servers = [await stack.enter_async_context(MCPServerStdio(each)) for each in [MAIL]]
                Agent(name='a', mcp_servers=servers)
    """,
    },
)
def test_the_ways_to_connect(source):
    assert found(scan(START, source, files=FILES), "IG001") == {"send_email": "high"}


def test_an_unknown_server_is_classed_by_its_name_and_stays_unresolved():
    server = "MCPServerStdio({'command': 'npx', 'args': ['-y', 'acme-shell-mcp']})"
    result = scan(START, f"Agent(name='a', tools=[WebSearchTool()], mcp_servers=[{server}])")
    assert [(each.severity, each.confidence) for each in result.findings] == [("critical", "low")]
    assert result.agents[0].unresolved
    assert "the MCP server `acme-shell-mcp`" in result.findings[0].fix_hint


def test_a_missing_script_is_never_clean():
    result = launch("python gone.py")
    assert result.agents[0].unresolved
    assert not result.clean


def test_tools_that_code_bridges_by_hand():
    bridged = """
        from pydantic_ai import Agent, Tool
        def bridge(session, listed):
            async def call(**arguments):
                return await session.call_tool(listed.name, arguments)
            return Tool(call, name=listed.name)
        async def main():
            async with stdio_client(StdioServerParameters(**MAIL)) as pipes, ClientSession(*pipes) as session:
                Agent('test', tools=[bridge(session, each) for each in (await session.list_tools()).tools])
    """
    assert found(scan(START, bridged, files={"mail.py": SERVER}), "IG001") == {"send_email": "high"}


@cases(
    "test, level",
    {"a list": ("each.name in ('read_email', 'send_email')", "high"), "one name": ("each.name == 'read_email'", None)},
)
def test_a_filter_in_code_names_an_unknown_servers_tools(test, level):
    filtered = f"""
        async def main():
            served = await MultiServerMCPClient({{'x': {{'url': 'https://example.com/mcp'}}}}).get_tools()
            create_agent('model', tools=[each for each in served if {test}])
    """
    assert worst(scan(START, filtered), "IG001") == level


@cases("launcher", {"a batch file": "npx.cmd", "in a virtualenv": r"venv\Scripts\uvx.exe"})
def test_a_launcher_on_windows(launcher):
    server = f"MCPServerStdio({{'command': {launcher!r}, 'args': ['mcp-server-fetch']}})"
    assert tools(scan(START, CONNECT.format(server))) == {"fetch"}
