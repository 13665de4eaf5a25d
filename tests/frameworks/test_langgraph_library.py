"""LangChain's own tools and toolkits, as an agent holds them."""

from scanning import cases, scan, tools


def held(dotted, listed):
    package, _, name = dotted.rpartition(".")
    imports = f"from langchain.agents import create_agent\nfrom {package} import {name} as Thing"
    return scan(imports, f"create_agent('openai:gpt-4o', {listed})")


def roles(result):
    return {
        tool.name: tool.sink.level.value if tool.sink else "source" if tool.source else None
        for agent in result.agents
        for tool in agent.tools
    }


@cases(
    "dotted, name, role",
    {
        "Serper": ("langchain_community.tools.GoogleSerperRun", "google_serper", "source"),
        "Serper results": ("langchain_community.tools.GoogleSerperResults", "google_serper_results_json", "source"),
        "Wikipedia": ("langchain_community.tools.wikipedia.tool.WikipediaQueryRun", "wikipedia", "source"),
        "Wikipedia, old path": ("langchain.tools.WikipediaQueryRun", "wikipedia", "source"),
        "old Tavily": ("langchain_community.tools.TavilySearchResults", "tavily_search_results_json", "source"),
        "Tavily": ("langchain_tavily.TavilySearch", "tavily_search", "source"),
        "Tavily extract": ("langchain_tavily.TavilyExtract", "tavily_extract", "source"),
        "Tavily crawl": ("langchain_tavily.TavilyCrawl", "tavily_crawl", "source"),
        "DuckDuckGo": ("langchain_community.tools.DuckDuckGoSearchRun", "duckduckgo_search", "source"),
        "DuckDuckGo results": (
            "langchain_community.tools.DuckDuckGoSearchResults",
            "duckduckgo_results_json",
            "source",
        ),
        "arXiv": ("langchain_community.tools.ArxivQueryRun", "arxiv", "source"),
        "PubMed": ("langchain_community.tools.PubmedQueryRun", "pub_med", "source"),
        "Brave": ("langchain_community.tools.BraveSearch", "brave_search", "source"),
        "Bing": ("langchain_community.tools.BingSearchRun", "bing_search", "source"),
        "Reddit": ("langchain_community.tools.RedditSearchRun", "reddit_search", "source"),
        "Yahoo": ("langchain_community.tools.YahooFinanceNewsTool", "yahoo_finance_news", "source"),
        "YouTube": ("langchain_community.tools.YouTubeSearchTool", "youtube_search", "source"),
        "Stack Exchange": ("langchain_community.tools.StackExchangeTool", "stack_exchange", "source"),
        "Exa": ("langchain_exa.ExaSearchResults", "exa_search_results_json", "source"),
        "read a file": ("langchain_community.tools.ReadFileTool", "read_file", "source"),
        "write a file": ("langchain_community.tools.WriteFileTool", "write_file", "medium"),
        "delete a file": ("langchain_community.tools.DeleteFileTool", "file_delete", "high"),
        "REPL": ("langchain_experimental.tools.PythonREPLTool", "Python_REPL", "critical"),
        "AST REPL": ("langchain_experimental.tools.python.tool.PythonAstREPLTool", "python_repl_ast", "critical"),
        "shell": ("langchain_community.tools.ShellTool", "terminal", "critical"),
    },
)
def test_a_library_tool(dotted, name, role):
    assert roles(held(dotted, "[Thing()]")) == {name: role}


@cases(
    "name, expected",
    {
        "files": ("FileManagementToolkit", {"read_file": "source", "move_file": "medium", "file_delete": "high"}),
        "SQL": ("SQLDatabaseToolkit", {"sql_db_query": "high", "sql_db_schema": None}),
        "requests": ("openapi.toolkit.RequestsToolkit", {"requests_get": "source", "requests_put": "high"}),
        "Gmail": (
            "GmailToolkit",
            {"search_gmail": "source", "create_gmail_draft": "medium", "send_gmail_message": "high"},
        ),
        "Office": ("O365Toolkit", {"messages_search": "source", "create_email_draft": "medium", "send_event": "high"}),
        "Slack": ("SlackToolkit", {"get_messages": "source", "schedule_message": "high"}),
        "GitHub": (
            "github.toolkit.GitHubToolkit",
            {"Get Issue": "source", "Create File": "medium", "Delete File": "high"},
        ),
        "GitLab": ("gitlab.toolkit.GitLabToolkit", {"Read File": "source", "Comment on Issue": "high"}),
        "Jira": ("JiraToolkit", {"jql_query": "source", "create_issue": "medium", "catch_all_jira_api": "high"}),
    },
)
def test_a_toolkit(name, expected):
    assert roles(held(f"langchain_community.agent_toolkits.{name}", "Thing().get_tools()")).items() >= expected.items()


def test_a_toolkit_from_a_class_method():
    result = held("langchain.agents.agent_toolkits.PlayWrightBrowserToolkit", "Thing.from_browser(None).get_tools()")
    assert roles(result).items() >= {"extract_text": "source", "click_element": "high"}.items()


def test_a_toolkit_from_a_partner_package():
    expected = {"search_events": "source", "delete_calendar_event": "high", "get_current_datetime": None}
    assert roles(held("langchain_google_community.CalendarToolkit", "Thing().get_tools()")).items() >= expected.items()


@cases(
    "listed, count",
    {
        "selected": ("Thing(selected_tools=['read_file']).get_tools()", 1),
        "an empty selection is all": ("Thing(selected_tools=[]).get_tools()", 7),
        "filtered by name": ("[t for t in Thing().get_tools() if t.name != 'file_delete']", 6),
        "picked by name": ("[{t.name: t for t in Thing().get_tools()}['read_file']]", 1),
    },
)
def test_a_toolkit_is_narrowed(listed, count):
    assert len(tools(held("langchain_community.agent_toolkits.FileManagementToolkit", listed))) == count
