"""A tool is classed by what its body does, whatever it is called."""

from textwrap import dedent, indent

from scanning import cases, code, found, scan, worst

START = """
    import ast, json, os, pickle, shlex, shutil, smtplib, sqlite3, subprocess
    from email.message import EmailMessage
    from pathlib import Path
    import boto3, httpx, requests, stripe, yaml
    from agents import Agent, WebSearchTool, function_tool

    db = sqlite3.connect('shop.db')
"""
MAIL = """
    message = EmailMessage()
    message['To'] = {}
    message.set_content(text)
    with smtplib.SMTP('localhost') as server:
        server.send_message(message)
"""
CONFINED = """
    def locate(name):
        if len(name) < 9:
            return {}
        path = (Path('docs') / name).resolve()
        if not path.is_relative_to(Path('docs').resolve()):
            raise ValueError(name)
        return path
    return locate(value).read_text()
"""


def with_body(body, name="process", beside="WebSearchTool()", files=None):
    tool = f"@function_tool\ndef {name}(value: str, text: str):\n{indent(dedent(body), '    ')}"
    stub = "@function_tool\ndef transfer_money(account: str, amount: int): ..."
    return scan(START, stub, tool, f"Agent(name='a', tools=[{name}, {beside}])", files=files)


@cases(
    "body, level",
    {
        "shell": ("subprocess.run(value, shell=True)", "critical"),
        "split command": ("subprocess.check_output(shlex.split(value))", "critical"),
        "an interpreter's argument": ("subprocess.run(['python', '-c', value])", "critical"),
        "fixed command": ("return subprocess.run(['uptime'], capture_output=True).stdout", None),
        "eval": ("return eval(value)", "critical"),
        "literal_eval": ("return ast.literal_eval(value)", None),
        "mail": (MAIL.format("value"), "high"),
        "mail to a constant": (MAIL.format("'me@example.com'"), "low"),
        "mail to a setting": (MAIL.format("os.environ['OWNER']"), "low"),
        "sendmail": ("smtplib.SMTP('localhost').sendmail('me@example.com', [value], text)", "high"),
        "SendGrid to a constant": (
            """
        from sendgrid import SendGridAPIClient
        from sendgrid.helpers.mail import Content, Email, Mail, To
        mail = Mail(Email('me@example.com'), To('me@example.com'), value, Content('text/plain', text)).get()
        SendGridAPIClient().client.mail.send.post(request_body=mail)
    """,
            "low",
        ),
        "chat": ("from slack_sdk import WebClient\nWebClient().chat_postMessage(channel=value, text=text)", "high"),
        "fixed channel": (
            "from slack_sdk import WebClient\nWebClient().chat_postMessage(channel='#a', text=text)",
            "low",
        ),
        "text message": ("from twilio.rest import Client\nClient().messages.create(to=value, body=text)", "high"),
        "POST to a chosen URL": ("requests.post(value, json={'text': text})", "high"),
        "POST to a fixed hook": ("requests.post(os.environ['WEBHOOK_URL'], json={'text': text})", "low"),
        "POST that searches": ("return httpx.post('https://example.com/search', json={'q': value}).json()", None),
        "GET": ("return requests.get(value).text", None),
        "payment": ("stripe.Refund.create(charge=value)", "critical"),
        "payment lookup": ("return stripe.Charge.retrieve(value).amount", None),
        "cloud permissions": ("boto3.client('iam').attach_user_policy(UserName=value, PolicyArn=text)", "critical"),
        "cloud delete": ("boto3.client('s3').delete_object(Bucket='b', Key=value)", "high"),
        "file write": ("with open(value, 'w') as file:\n    file.write(text)", "medium"),
        "file write by pathlib": ("(Path('out') / value).write_text(text)", "medium"),
        "file read": ("return open(value).read()", None),
        "file delete": ("shutil.rmtree(value)", "high"),
        "the model's SQL": ("return db.cursor().execute(value).fetchall()", "high"),
        "bound SELECT": ("return db.execute('SELECT price FROM items WHERE id = ?', (value,)).fetchall()", None),
        "bound INSERT": ("db.execute('INSERT INTO notes VALUES (?)', (text,))", "medium"),
        "ORM write": (
            """
        from sqlalchemy.orm import Session
        with Session() as session:
            session.add({'text': text})
            session.commit()
    """,
            "medium",
        ),
        "browser": (
            """
        from playwright.sync_api import sync_playwright
        with sync_playwright() as p:
            p.chromium.launch().new_page().fill(value, text)
    """,
            "high",
        ),
    },
)
def test_the_body_makes_a_sink(body, level):
    assert worst(with_body(body), "IG001") == level


@cases(
    "name, body, level",
    {
        "a stub": ("send_email", "print('sent', value)\nreturn 'ok'", "high"),
        "a fixed recipient": ("send_email", MAIL.format("'me@example.com'"), "low"),
        "a fixed command": ("run_shell", "return subprocess.check_output(['df', '-h'])", None),
    },
)
def test_a_body_can_do_less_than_its_name(name, body, level):
    assert worst(with_body(body, name), "IG001") == level


@cases(
    "body, is_source",
    {
        "GET": ("return requests.get(value).text", True),
        "POST that searches": ("return requests.post('https://example.com/search', json={'q': value}).json()", True),
        "search client": ("from tavily import TavilyClient\nreturn TavilyClient().search(value)", True),
        "loader": ("from langchain_community.document_loaders import *\nreturn WebBaseLoader(value).load()", True),
        "retriever": ("from langchain_community.retrievers import *\nreturn WikipediaRetriever().invoke(value)", True),
        "mailbox": ("import imaplib\nreturn imaplib.IMAP4_SSL('localhost').fetch(value, '(RFC822)')", True),
        "feed": ("import feedparser\nreturn feedparser.parse(value).entries", True),
        "a number from the web": ("return float(requests.get('https://example.com/rate').json()['usd'])", False),
        "a status code": ("return requests.get(value).status_code", False),
        "the operator's database": ("return db.execute('SELECT price FROM items').fetchall()", False),
        "arithmetic": ("return len(value) * 2", False),
    },
)
def test_the_body_makes_a_source(body, is_source):
    assert ("transfer_money" in found(with_body(body, beside="transfer_money"), "IG001")) is is_source


@cases(
    "body, level",
    {
        "shell": ("os.system(f'ping {value}')", "high"),
        "quoted": ("os.system(f'ping -- {shlex.quote(value)}')", None),
        "a number": ("os.system(f'sleep {int(value)}')", None),
        "a list of arguments": ("subprocess.run(['wc', '-w'], input=value)", None),
        "an allowlist": ("if value not in ('df', 'uptime'):\n    return 'no'\nos.system(value)", None),
        "a table of commands": ("os.system({'disk': 'df', 'load': 'uptime'}[value])", None),
        "a blocklist": ("if 'rm' in value:\n    return 'no'\nos.system(value)", "high"),
        "exec": ("exec(value)", "high"),
        "pickle": ("pickle.loads(value.encode())", "high"),
        "unsafe YAML": ("yaml.load(value, Loader=yaml.Loader)", "high"),
        "safe YAML": ("yaml.load(value, Loader=yaml.SafeLoader)", None),
        "SQL text": ("db.execute('SELECT * FROM items WHERE id = %s' % value)", "medium"),
        "bound parameters": ("db.execute('SELECT * FROM items WHERE id = ?', [value])", None),
        "path": ("return open(os.path.join('docs', value)).read()", "medium"),
        "base name": ("return open(os.path.join('docs', os.path.basename(value))).read()", None),
        "confined path": (
            """
        path = (Path('docs') / value).resolve()
        if not path.is_relative_to(Path('docs').resolve()):
            raise ValueError(value)
        return path.read_text()
    """,
            None,
        ),
        "confined, or else the root": (CONFINED.format("Path('docs')"), None),
        "confined, or else as given": (CONFINED.format("Path(name)"), "medium"),
        "a command replaced": ("os.system(value if value in ('ls', 'date') else 'uptime')", None),
        "a command kept": ("os.system('uptime' if value in ('ls', 'date') else value)", "high"),
        "URL": ("return httpx.get(value).text", "low"),
        "a host after the scheme": ("return httpx.get(f'https://{value}/items').text", "low"),
        "a subdomain": ("return httpx.get(f'https://{value}.example.com/items').text", "low"),
        "a host from a setting": ("return httpx.get(f'https://{os.environ[\"HOST\"]}/{value}').text", None),
        "a fixed host": ("return httpx.get(f'https://example.com/items/{value}').text", None),
    },
)
def test_a_chosen_argument_reaches_a_dangerous_call(body, level):
    assert worst(with_body(body), "IG003") == level


@cases("name, level", {"hidden": ("get_weather", "medium"), "declared": ("send_email", None)})
def test_an_effect_that_the_name_hides(name, level):
    assert worst(with_body(MAIL.format("value"), name), "IG003") == level


def test_a_body_is_followed_across_modules_to_the_call():
    helper = """
        import subprocess

        class Host:
            def __init__(self, command):
                self.command = command

            def start(self):
                return subprocess.run(self.command, shell=True)
    """
    result = with_body("from ops.host import Host\nreturn Host(value).start()", files={"ops/host.py": helper})
    assert found(result, "IG001") == {"process": "critical"}
    assert [str(each.location) for each in result.findings if each.rule_id == "IG003"] == ["ops/host.py:8"]


def test_a_browser_use_agent_holds_a_browser():
    assert worst(scan("from browser_use import Agent\nAgent(task='Find a flight')"), "IG001") == "high"


ORM = "from sqlalchemy.orm import Session\nsession = Session()\nrow = session.get(Plan, value)\n{}\nsession.commit()"


@cases(
    "name, body, level",
    {
        "a commit of nothing": ("process", ORM.format("print(row)"), None),
        "a commit of a change": ("process", ORM.format("row.text = text"), "medium"),
        "a name that sounds harmless": ("update_strategy", ORM.format("row.text = text"), "medium"),
        "tidying up": ("process", "os.remove('upload.tmp')", None),
        "a fixed file that it is named for": ("delete_report", "os.remove('report.md')", "high"),
    },
)
def test_what_a_body_keeps(name, body, level):
    assert found(with_body(body, name), "IG001").get(name) == level


@cases(
    "filling, level",
    {
        "own text": ("store.add_documents(TextLoader('about.md').load())", None),
        "pages": ("store.add_documents(WebBaseLoader('https://example.com').load())", "critical"),
        "filled elsewhere": ("", "critical"),
    },
)
def test_an_index_is_a_source_unless_the_code_shows_all_of_it(filling, level):
    index = """
        from langchain_chroma import Chroma
        from langchain_community.document_loaders import TextLoader, WebBaseLoader
        store = Chroma()
    """
    body = "from index import store\nreturn store.as_retriever().invoke(value)"
    result = with_body(body, "search_knowledge", "transfer_money", files={"index.py": code(index, filling)})
    assert worst(result, "IG001") == level


@cases("query, level", {"free times": ("freebusy().query", None), "events": ("events().list", "critical")})
def test_a_calendar_is_a_source_where_it_returns_text(query, level):
    body = f"from googleapiclient.discovery import build\nreturn build('calendar', 'v3').{query}(body=value).execute()"
    assert worst(with_body(body, "check_calendar", "transfer_money"), "IG001") == level
