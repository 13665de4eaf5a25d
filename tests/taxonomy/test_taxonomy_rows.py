"""The rows of the built-in file: look-ups by dotted name and by server."""

import pickle

import pytest

from agentic_guard.taxonomy import load

TAXONOMY = load()


@pytest.mark.parametrize(
    ("dotted", "kind"),
    [
        ("subprocess.run", "shell"),
        ("builtins.eval", "code"),
        ("pickle.loads", "deserialize"),
        ("sqlite3.connect.cursor.execute", "sql"),
        ("?.execute", "sql"),
        ("builtins.open", "open"),
        ("pathlib.Path.resolve.parent.write_text", "write"),
        ("pandas.read_csv", "read"),
        ("shutil.rmtree", "delete"),
        ("httpx.AsyncClient.get", "fetch"),
        ("playwright.async_api.async_playwright.chromium.launch.new_page.goto", "fetch"),
        ("requests.Session.post", "post"),
        ("requests.request", "request"),
        ("smtplib.SMTP.sendmail", "send"),
        ("googleapiclient.discovery.build.users.messages.send", "send"),
        ("discord_webhook.DiscordWebhook.execute", "send"),
        ("boto3.client.put_object", "act"),
        ("langchain_community.utilities.GoogleSerperAPIWrapper.run", "source"),
        ("langchain_community.document_loaders.WebBaseLoader.load", "source"),
        ("langchain_chroma.Chroma.from_documents.as_retriever.invoke", "source"),
        ("pymongo.MongoClient.find", "records"),
        ("langgraph.config.get_store.put", "remember"),
        ("langgraph.store.memory.InMemoryStore.search", "recall"),
        ("langgraph.types.Command", "state"),
        ("openai.OpenAI.chat.completions.create", "model"),
        ("os.environ.get", "setting"),
        ("datetime.datetime.now.strftime", "opaque"),
        ("shlex.quote", "escape"),
        ("builtins.print", "log"),
        ("requests.get.json.get", None),
        ("pathlib.Path.read_text.replace", None),
        ("my_subprocess.run", None),
        ("ast.literal_eval", None),
        ("?.get", None),
        ("?.run", None),
        ("?.send", None),
    ],
)
def test_call(dotted: str, kind: str | None) -> None:
    row = TAXONOMY.call(dotted)
    assert (row and row.kind) == kind


@pytest.mark.parametrize(
    ("dotted", "level"), [("stripe.Refund.create", "critical"), ("stripe.Customer.create", "medium")]
)
def test_the_most_specific_pattern_wins(dotted: str, level: str) -> None:
    row = TAXONOMY.call(dotted)
    assert row is not None
    assert row.level == level


@pytest.mark.parametrize(
    ("dotted", "sinks"),
    [
        ("langchain.tools.ShellTool", {"terminal": "critical"}),
        ("langchain_community.agent_toolkits.load_tools.load_tools.terminal", {"terminal": "critical"}),
        ("agents.ComputerTool", {"computer_use_preview": "high"}),
        ("agents.ShellTool", {"shell": "critical"}),
        ("agents.ShellTool.container", {"shell": "low"}),
        ("agents.sandbox.capabilities.Shell", {"exec_command": "critical", "write_stdin": "critical"}),
        ("agents.sandbox.Filesystem", {"apply_patch": "medium"}),
        ("langchain_google_community.GmailToolkit", {"create_gmail_draft": "medium", "send_gmail_message": "high"}),
        ("deepagents.backends.StateBackend", {}),
        ("provider.bash_20250124", {"bash": "critical"}),
        ("browser_use.Agent", {"browser": "high"}),
    ],
)
def test_library(dotted: str, sinks: dict[str, str]) -> None:
    row = TAXONOMY.library(dotted)
    assert row is not None
    assert row.sinks == sinks


@pytest.mark.parametrize(
    ("identity", "source"),
    [
        ("@modelcontextprotocol/server-filesystem", "read_file"),
        ("mcp_server_fetch", "fetch"),
        ("mcp/git", "git_log"),
        ("mcp/github", "get_issue"),
        ("API.githubcopilot.com/mcp/x/issues", "issue_read"),
        ("mcp.tavily.com/mcp/?key=1", "tavily_search"),
        ("mcp.tavily.com.example.org/mcp", None),
        ("mcp-server-fetcher", None),
        ("", None),
    ],
)
def test_server(identity: str, source: str | None) -> None:
    row = TAXONOMY.server(identity)
    assert (row and row.sources[0]) == source


@pytest.mark.parametrize(
    ("dotted", "expected"),
    [
        ("builtins.input", ("local", "value")),
        ("argparse.ArgumentParser.parse_args", ("local", "value")),
        ("typer.Typer.command", ("local", "handler")),
        ("flask.request.args.get", ("remote", "value")),
        ("fastapi.FastAPI.post", ("remote", "handler")),
        ("streamlit.sidebar.text_area", ("remote", "value")),
        ("gradio.Textbox", ("remote", "value")),
        ("gradio.Textbox.submit.then", ("remote", "handler")),
        ("streamlit.slider", None),
        ("gradio.Dropdown", None),
    ],
)
def test_input(dotted: str, expected: tuple[str, str] | None) -> None:
    row = TAXONOMY.input(dotted)
    assert (row and (row.user, row.via)) == expected


@pytest.mark.parametrize(
    ("dotted", "answer"),
    [
        ("langgraph.types.interrupt", "any"),
        ("langgraph.errors.NodeInterrupt", "raises"),
        ("builtins.input", "text"),
        ("rich.prompt.Confirm.ask", "boolean"),
        ("chainlit.AskActionMessage.send", "any"),
        ("chainlit.Message.send", None),
    ],
)
def test_approval(dotted: str, answer: str | None) -> None:
    row = TAXONOMY.approval(dotted)
    assert (row and row.answer) == answer


def test_a_taxonomy_survives_pickling() -> None:
    copy = pickle.loads(pickle.dumps(TAXONOMY))
    assert copy.classify("send_email") == TAXONOMY.classify("send_email")
    assert copy.call("os.system") == TAXONOMY.call("os.system")
