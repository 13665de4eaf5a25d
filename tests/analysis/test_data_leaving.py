"""IG005 needs outside text, private data and a way out."""

from scanning import cases, scan, worst

START = """
    from urllib.parse import urlparse
    import requests
    from agents import Agent, Runner, WebSearchTool, function_tool

    @function_tool
    def read_email(): ...

    @function_tool
    def send_email(to: str, body: str): ...

    @function_tool
    def get_customer_record(customer_id: str): ...

    @function_tool
    def fetch(url: str):
        return requests.get(url).text

    @function_tool(needs_approval=True)
    def fetch_if_approved(url: str):
        return requests.get(url).text

    @function_tool
    def fetch_docs(url: str):
        if urlparse(url).hostname not in {'docs.example.com'}:
            return 'refused'
        return requests.get(url).text

    @function_tool
    def fetch_status():
        return requests.get('https://example.com/status').text
"""


@cases(
    "listed, level",
    {
        "one tool brings both": ("read_email, fetch", "medium"),
        "the way out is the source": ("get_customer_record, fetch", "medium"),
        "nothing private": ("WebSearchTool(), fetch", None),
        "no way out": ("read_email, get_customer_record", None),
        "a fixed URL": ("read_email, fetch_status", None),
        "an allowlist of hosts": ("read_email, fetch_docs", None),
        "an approval": ("read_email, fetch_if_approved", None),
        "a sink is for IG001": ("read_email, send_email", None),
    },
)
def test_one_agent(listed, level):
    assert worst(scan(START, f"Agent(name='a', tools=[{listed}])"), "IG005") == level


@cases("task, level", {"linked": ("summary", "medium"), "split": ("'Read the news'", None)})
def test_private_data_comes_from_another_agent(task, level):
    first = "summary = Runner.run_sync(Agent(name='inbox', tools=[read_email]), 'Sum up').final_output"
    assert worst(scan(START, first, f"Runner.run_sync(Agent(name='web', tools=[fetch]), {task})"), "IG005") == level
