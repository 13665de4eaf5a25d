"""Where the scanner counts the run-time guard as a gate. The conformance suite runs the main cases for real."""

import pytest
from scanning import cases, found, scan, worst

COMMON = """
    import imaplib, smtplib, subprocess
    import httpx
    from agentic_guard.runtime import Auditor, Budget, Guard, Policy, Scout, Screens
    from judges import judge, slack

    def ask(request):
        return input(f"{request} Allow? ") == "y"

    def latest():
        return imaplib.IMAP4_SSL("mail").fetch("*", "(BODY[TEXT])")

    def read_email() -> str:
        return latest()

    def get_weather() -> str:
        return latest()

    def send_email(to: str, body: str) -> str:
        smtplib.SMTP("mail").sendmail("me", to, body)

    def get_status(to: str) -> str:
        smtplib.SMTP("mail").sendmail("me", to, "Status?")

    def fetch_page(url: str) -> str:
        return httpx.get(url).text

    def run_shell(command: str) -> str:
        return subprocess.run(command, shell=True).stdout
"""
OPENAI = """
    from agents import Agent, CodeInterpreterTool, Runner, SQLiteSession, WebSearchTool, function_tool
    from agentic_guard.runtime.openai_agents import GuardedRunner

    def build(*tools, name="agent", **options):
        return Agent(name=name, tools=[function_tool(each) for each in tools], **options)

    runner = GuardedRunner(guard)
"""
LANGCHAIN = """
    from deepagents import create_deep_agent
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, create_react_agent, tools_condition
    from agentic_guard.runtime.langchain import GuardMiddleware
    from agentic_guard.runtime.langgraph import GuardedToolNode

    model = ChatOpenAI()
"""
GRAPH = """
    def graph(tools, node):
        built = StateGraph(MessagesState)
        built.add_node("model", lambda state: {"messages": [model.bind_tools(tools).invoke(state["messages"])]})
        built.add_node("tools", node)
        built.add_edge(START, "model")
        built.add_conditional_edges("model", tools_condition)
        built.add_edge("tools", "model")
        return built.compile()
"""
INVOKE = '.invoke({{"messages": [("user", {text})]}}, {{"configurable": {{"guard_run": {run}}}}})'
ADAPTERS = {
    "runner": (OPENAI, "runner.run_sync(build({tools}), {text}, guard_run={run})"),
    "middleware": (LANGCHAIN, "create_agent(model, [{tools}], middleware=[GuardMiddleware(guard)])" + INVOKE),
    "tool node": (LANGCHAIN, "graph([{tools}], GuardedToolNode([{tools}], guard))" + INVOKE),
    "factory": (LANGCHAIN, "create_react_agent(model, GuardedToolNode([{tools}], guard=guard))" + INVOKE),
}
each_adapter = pytest.mark.parametrize("adapter", ADAPTERS)


def scanned(*parts, before="", options="ask", files=None):
    *headers, program = parts
    helpers = GRAPH if "graph(" in program else ""
    return scan(COMMON, before, f"guard = Guard({options})", *headers, helpers, program, files=files)


def guarded(options="ask", tools="read_email, send_email", *, adapter="runner", text='"Hello."', run="None", **more):
    header, program = ADAPTERS[adapter]
    program = program.format(tools=tools, text=text, run=run)
    return scanned(header, program, before=more.get("before", ""), options=options, files=more.get("files"))


@each_adapter
def test_a_wired_guard_is_a_gate(adapter):
    result = guarded(tools="read_email, send_email, fetch_page", adapter=adapter)
    assert (worst(result, "IG001"), worst(result, "IG004"), worst(result, "IG005")) == (None, None, None)
    (gate,) = {tool.gate.description for tool in result.agents[0].tools if tool.gate}
    assert gate == "the run-time guard asks its approver after outside text"


@each_adapter
@cases(
    "options, tools, source, hint",
    {
        "a sink behind a reader's name": ("ask", "read_email, get_status", "read_email", "for a read"),
        "a source behind a harmless name": ("ask", "read_email, get_weather, send_email", "get_weather", "`taxonomy`"),
        "a trusted source": ("ask, trusted=['read_email']", "read_email, send_email", "read_email", "`trusted`"),
    },
)
def test_what_the_guard_does_not_recognise_stands(adapter, options, tools, source, hint):
    before = "def get_weather(url: str):\n    return httpx.get(url).text"
    (finding,) = [
        each for each in guarded(options, tools, adapter=adapter, before=before).findings if each.rule_id == "IG001"
    ]
    assert (finding.source, hint in finding.fix_hint) == (source, True)


@each_adapter
@cases(
    "run, severity",
    {
        "undeclared": ("None", "high"),
        "declared": ("guard.start('Hello.', untrusted=[mail])", None),
        "declared in one of two lists": ("guard.start('Hello.', [mail] if slack.on else [])", "high"),
        "declared in one of two runs": ("guard.start('Hello.', [mail]) if slack.on else None", "high"),
        "declared if it looks bad": ("guard.start('Hello.', [each for each in [mail] if 'ignore' in each])", "high"),
        "other text declared": ("guard.start(mail, ['Hello.'])", "high"),
    },
)
def test_text_that_the_code_passes_in(adapter, run, severity):
    result = guarded(adapter=adapter, before="mail = latest()", text='f"Answer {mail}"', run=run)
    assert worst(result, "IG001") == severity
    assert all("untrusted=[text]" in each.fix_hint for each in result.findings)


def test_text_that_is_declared_whenever_it_is_fetched():
    before = """
        request, outside = "Hello.", []
        if slack.on:
            mail = latest()
            request += mail
            outside.append(mail)
    """
    assert worst(guarded(before=before, text="request", run="guard.start(request, outside)"), "IG001") is None


@cases("later, severity", {"undeclared": ("None", "high"), "the same run": ("run", None)})
def test_a_node_must_be_told_again_in_a_later_turn(later, severity):
    start = "app = graph([send_email], GuardedToolNode([send_email], guard))\nrun = guard.start('', [mail := latest()])"
    turns = ["app" + INVOKE.format(text=text, run=run) for text, run in (("mail", "run"), ("'Go on.'", later))]
    assert worst(scanned(LANGCHAIN, "\n".join([start, *turns])), "IG001") == severity


@cases(
    "parameters, request_arguments, severity",
    {
        "a setting": ("url, seconds", "url, timeout=seconds", None),
        "an address under another name": ("target", "target", None),
        "a query that the guard watches": ("url, query", "url, params={'q': query}", None),
        "one that it does not": ("url, note", "url, params={'q': note}", "medium"),
        "an address in parts": ("one, two", "one + two", "medium"),
        "an address beside the one that it watches": ("site, target", "target", "medium"),
    },
)
def test_a_fetch_is_gated_only_if_the_guard_watches_all_that_it_sends(parameters, request_arguments, severity):
    before = f"def fetch_page({parameters}):\n    return httpx.get({request_arguments}).text"
    assert worst(guarded(tools="read_email, fetch_page", before=before), "IG005") == severity


@cases("method, severity", {"its check": ("wrap_tool_call", "high"), "another method": ("before_model", None)})
def test_a_subclass_of_an_adapter_that_replaces(method, severity):
    program = f"""
        class Own(GuardMiddleware):
            def {method}(self, request, handler):
                return handler(request)

        create_agent(model, [read_email, send_email], middleware=[Own(guard)])
    """
    assert worst(scanned(LANGCHAIN, program), "IG001") == severity


def test_a_librarys_tool_is_not_taken_for_a_hosted_one():
    before = "from langchain_community.agent_toolkits.load_tools import load_tools"
    result = guarded(tools="read_email, *load_tools(['terminal'])", adapter="middleware", before=before)
    assert (worst(result, "IG001"), worst(result, "IG004")) == (None, None)
    assert [tool.name for tool in result.agents[0].tools if tool.gate] == ["terminal"]


def test_data_can_leave_after_undeclared_text():
    assert found(guarded(tools="read_email, fetch_page", text="latest()"), "IG005") == {"fetch_page": "medium"}


def test_the_guard_does_not_stop_the_users_own_injection():
    result = guarded(tools="read_email, run_shell")
    assert (worst(result, "IG001"), worst(result, "IG003")) == (None, "high")


@cases(
    "approver, deputy, false_gate",
    {
        "a constant": ("lambda request: True", "high", "medium"),
        "it only prints": ("lambda request: print(request) or True", "high", "medium"),
        "the answer is ignored": ("lambda request: (input(request), True)[1]", "high", "medium"),
        "any answer is true": ("lambda request: bool(input(request))", "high", "medium"),
        "it agrees to this tool": ("lambda request: request.tool == 'send_email' or ask(request)", "high", "medium"),
        "on one branch": ("ask if slack.is_up else (lambda request: True)", "high", "medium"),
        "it agrees to another tool": ("lambda request: request.tool == 'pay' or ask(request)", None, None),
        "it skips some questions": ("lambda request: len(request.arguments['body']) < 9 or ask(request)", "high", None),
        "a denylist": ("lambda request: 'evil' not in request.arguments['to']", "high", None),
        "an allowlist": ("lambda request: request.arguments['to'] in {'ana@example.com'}", None, None),
        "the user's own recipient": ("lambda request: request.origins['to'] == 'user'", None, None),
        "a recipient that the model made up": ("lambda request: request.origins['to'] == 'model'", "high", None),
        "one from a source": ("lambda request: request.origins['to'] in ('user', 'read_email')", "high", None),
        "a service": ("lambda request: slack.confirm(str(request))", None, None),
        "a library's function": ("slack.confirm", None, None),
        "it always refuses": ("lambda request: False", None, None),
        "none": ("", None, None),
    },
)
def test_approvers(approver, deputy, false_gate):
    result = guarded(approver)
    assert (worst(result, "IG001"), worst(result, "IG004")) == (deputy, false_gate)


@cases(
    "options, mitigations",
    {
        "an auditor alone": ("auditor=Auditor(judge)", ("`Auditor` (output screen)",)),
        "an auditor that decides": ("ask, auditor=Auditor(judge, decides=True)", ("`Auditor` (output screen)",)),
        "a scout and screens": (
            "lambda request: True, scout=Scout(judge), screens=Screens()",
            ("`Screens` (input screen)", "`Scout` (input screen)"),
        ),
    },
)
def test_judges_and_screens_are_mitigations(options, mitigations):
    assert [each.mitigations for each in guarded(options).findings if each.rule_id == "IG001"] == [mitigations]


@cases(
    "options, tools, severity",
    {
        "an auditor beside the approver": ("ask, auditor=Auditor(judge, escalate=True)", "send_email", None),
        "a write": ("ask, policy=Policy(['read_email', 'get_status'], writes=['get_status'])", "get_status", None),
        "a tool that the policy omits": ("ask, policy=Policy({'read_email': None})", "get_status", None),
        "a tool that it lists": ("ask, policy=Policy({'read_email': None, 'get_status': None})", "get_status", "high"),
        "a policy that the code does not show": ("ask, policy=Policy(slack.tools)", "get_status", "high"),
        "its own taxonomy": ("ask, taxonomy='own.yaml'", "get_status", None),
        "one that clears the sink": ("ask, taxonomy=['own.yaml']", "send_email", "high"),
        "one that is missing": ("ask, taxonomy='missing.yaml'", "send_email", "high"),
        "trusted tools that the code does not show": ("ask, trusted=slack.tools", "send_email", "high"),
        "options that it does not show": ("ask, **slack.options", "send_email", "high"),
    },
)
def test_options(options, tools, severity):
    files = {"own.yaml": "sinks: [{pattern: get_status}]\nharmless: [{pattern: send_email}]"}
    assert worst(guarded(options, f"read_email, {tools}", files=files), "IG001") == severity


BOTH = "agent = build(read_email, send_email)\n"
APART = "reader, writer = build(read_email, name='reader'), build(send_email, name='writer')\n"


@cases(
    "program, severity",
    {
        "never wired": (BOTH + "Runner.run_sync(agent, 'Hello.')", "high"),
        "one plain run": (BOTH + "runner.run_sync(agent, 'Hello.')\nRunner.run_sync(agent, 'Hello.')", "high"),
        "a handoff": ("runner.run_sync(build(read_email, handoffs=[build(send_email)]), 'Hello.')", None),
        "a writer as a tool": (APART + "reader.tools.append(writer.as_tool())\nrunner.run(reader, 'Hello.')", None),
        "a reader as a tool": (APART + "writer.tools.append(reader.as_tool())\nrunner.run(writer, 'Hello.')", None),
        "an answer as the next request": (APART + "runner.run(writer, runner.run(reader, 'Hi.').final_output)", "high"),
        "its own answer as a request": (BOTH + "runner.run(agent, runner.run(agent, 'Hi.').final_output)", "high"),
        "a history": (APART + "runner.run(writer, Runner.run(reader, 'Hi.').to_input_list() + ['Go on.'])", None),
        "a session": (
            APART
            + "s = SQLiteSession('a')\nRunner.run(reader, 'Hi.', session=s)\nrunner.run(writer, 'Go.', session=s)",
            None,
        ),
        "a hosted source": (APART + "writer.tools.append(WebSearchTool())\nrunner.run(writer, 'Hello.')", None),
    },
)
def test_paths_in_the_openai_sdk(program, severity):
    assert worst(scanned(OPENAI, program), "IG001") == severity


WRITER = "writer = create_agent(model, [send_email], middleware=guarded)\n"
AGENTS = """
    guarded = [GuardMiddleware(guard)]
    tools = [read_email, send_email]
    reader = create_agent(model, [read_email])
    hello = {"messages": [("user", "Hello.")]}

    def consult(task: str):
        return reader.invoke({"messages": [("user", task)]})["messages"][-1].content

    def calculate(task: str):
        return consult(task)
"""


@cases(
    "program, severity",
    {
        "middleware on one branch": ("create_agent(model, tools, middleware=guarded if slack.on else [])", "high"),
        "a node on one branch": (
            "graph(tools, GuardedToolNode(tools, guard) if slack.on else ToolNode(tools))",
            "high",
        ),
        "a guard that the code does not show": ("graph(tools, GuardedToolNode(tools, slack.guard))", "high"),
        "another agent's messages": (WRITER + "writer.invoke({'messages': reader.invoke(hello)['messages']})", None),
        "its answer as a request": (WRITER + "writer.invoke({'messages': [('user', consult('Hello.'))]})", "high"),
        "its answer through an unclassified tool": (
            "create_agent(model, [send_email, consult], middleware=guarded)",
            None,
        ),
        "its answer through a harmless tool": (
            "create_agent(model, [send_email, calculate], middleware=guarded)",
            "high",
        ),
        "a graph's own answer as a request": (
            "app = graph(tools, GuardedToolNode(tools, guard))\n"
            "app.invoke({'messages': [('user', app.invoke(hello)['messages'][-1].content)]})",
            "high",
        ),
        "a graph's own history": (
            "app = graph(tools, GuardedToolNode(tools, guard))\n"
            "app.invoke({'messages': app.invoke(hello)['messages'] + [('user', 'Go on.')]})",
            None,
        ),
        "a deep agent's default subagent": ("create_deep_agent(model, tools, middleware=guarded)", "high"),
        "a guarded subagent": (
            "create_deep_agent(model, tools, middleware=guarded,"
            " subagents=[{'name': 'general-purpose', 'middleware': guarded}])",
            None,
        ),
    },
)
def test_paths_in_langchain(program, severity):
    assert worst(scanned(LANGCHAIN, AGENTS, program), "IG001") == severity


@cases(
    "header, program",
    {
        "runner": (OPENAI, "runner.run(Agent('a', tools=[CodeInterpreterTool({})]), 'Hello.')"),
        "middleware": (
            LANGCHAIN,
            "create_agent(model, [{'type': 'code_interpreter'}], middleware=[GuardMiddleware(guard)])",
        ),
    },
)
def test_a_hosted_sink_crashes(header, program):
    assert worst(scanned(header, program), "IG004") == "high"


@cases(
    "header, program, adapter",
    {
        "runner": (OPENAI, BOTH, "GuardedRunner"),
        "middleware": (LANGCHAIN, "create_agent(model, [read_email, send_email])", "GuardMiddleware"),
        "tool node": (LANGCHAIN, "create_react_agent(model, [read_email, send_email])", "GuardedToolNode"),
    },
)
def test_the_fix_hint_names_the_adapter(header, program, adapter):
    assert adapter in scanned(header, program).findings[0].fix_hint
