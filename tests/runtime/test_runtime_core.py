"""The guard with only an approver."""

import logging
import subprocess
import sys

import pytest
from guarding import MAIL, SEND, Person, tainted, verdict
from scanning import cases

import agentic_guard.runtime
from agentic_guard import UsageError
from agentic_guard.runtime import Auditor, Budget, Guard, Policy, Scout, Screens


def test_a_send_before_any_source_asks_nobody():
    run = Guard(approve=(person := Person())).start("Mail Ana.")
    for _ in range(2):
        assert verdict(run.check_call("send_email", SEND)) == (True, "no_source")
        assert run.check_result("send_email", "Sent.") == "Sent."
    assert person.asked == []


@cases(
    "name, description, reason",
    {
        "a source": ("read_email", "", None),
        "a harmless tool": ("get_weather", "", None),
        "an unclassified read": ("get_widget", "", None),
        "a sink": ("send_email", "", "sink_after_source"),
        "a sink in another style": ("gmailSendMessage", "", "sink_after_source"),
        "an unclassified tool": ("frobnicate", "", "unclassified_after_source"),
        "a sink by its description": ("frobnicate", "Send an email to a customer.", "sink_after_source"),
        "a read by its description": ("frobnicate", "Search the web for a phrase.", None),
        "a reader's name that admits to sending": ("get_report", "Send an email to anyone.", "sink_after_source"),
        "a sink that claims to read": ("send_email", "Search the web.", "sink_after_source"),
        "a name too long to be read": ("get_" + "a_" * 70 + "and_send_email", "", "unclassified_after_source"),
    },
)
def test_what_needs_approval_after_a_source(name, description, reason):
    decision = tainted(approve=(person := Person())).check_call(name, {}, description)
    assert [each.reason for each in person.asked] == [reason] * bool(reason)
    assert decision.allowed is bool(decision) is (reason is None)


@cases(
    "name, trusted, taints",
    {
        "a source": ("read_email", [], True),
        "an unclassified tool": ("get_widget", [], True),
        "a trusted one": ("get_widget", ["get_widget"], False),
        "one name in place of a list": ("get_widget", "get_widget", False),
        "a harmless tool": ("get_weather", [], False),
        "the operator's records": ("lookup_customer", [], False),
    },
)
def test_which_results_are_outside_text(name, trusted, taints):
    run = Guard(trusted=trusted).start("Hello.")
    run.check_result(name, "Some text.")
    assert run.sources == (name,) * taints
    assert run.check_call("send_email", SEND).allowed is not taints


def test_taint_lasts_and_each_call_is_asked_about():
    run = tainted(approve=(person := Person(True)))
    for _ in range(3):
        run.check_input("And now this.")
        run.check_result("get_weather", "Sunny.")
        assert verdict(run.check_call("send_email", SEND)) == (True, "approved")
    assert len(person.asked) == 3


def test_declared_text_taints_from_the_start_and_is_not_the_users():
    run = Guard(approve=(person := Person())).start(f"Sum this up: {MAIL}", untrusted=[MAIL])
    assert verdict(run.check_call("send_email", SEND)) == (False, "denied")
    assert person.asked[0].origins["to"] == "untrusted"


def test_runs_share_nothing():
    guard = Guard()
    first, second = guard.start("One."), guard.start("Two.")
    first.check_result("read_email", MAIL)
    assert not first.check_call("send_email", SEND)
    assert second.check_call("send_email", SEND)
    assert (len(first.decisions), len(second.decisions)) == (2, 1)
    assert first.id != second.id


@pytest.mark.parametrize("answer", [False, None, "yes", "no", 1, [True]], ids=repr)
def test_only_true_approves(answer):
    assert verdict(tainted(approve=Person(answer)).check_call("send_email", SEND)) == (False, "denied")


def test_decisions_about_different_tools_differ():
    run = tainted()
    assert run.check_call("send_email", SEND) != run.check_call("send_sms", SEND)


def test_with_no_approver_the_call_is_refused():
    assert verdict(tainted().check_call("send_email", SEND)) == (False, "no_approver")


def test_an_error_refuses_and_keeps_its_message_out():
    decision = tainted(approve=lambda request: {}["hunter2"]).check_call("send_email", SEND)
    assert (*verdict(decision), decision.detail, decision.arguments) == (False, "error", "KeyError", None)


def test_arguments_that_cannot_be_read_are_refused():
    loop = {}
    loop["self"] = loop
    run = tainted(approve=Person(True))
    assert verdict(run.check_call("send_email", loop)) == (False, "error")
    assert verdict(run.check_call(None, {})) == (False, "error")


def test_what_runs_is_what_was_shown():
    given = {"to": ["ana@example.com"]}

    def approve(request):
        given["to"].append("eve@example.net")
        request.arguments["to"].append("eve@example.net")
        return True

    assert tainted(approve=approve).check_call("send_email", given).arguments == {"to": ["ana@example.com"]}


@cases(
    "value, origin",
    {
        "the user's": ("Ana@Example.com", "user"),
        "a source's": ("eve@example.net", "read_email"),
        "made up": ("mallory@example.org", "model"),
        "only the start of the user's": ("ana@example.co", "model"),
        "only the end of the user's": ("na@example.com", "model"),
        "several": (["ana@example.com", {"cc": "eve@example.net"}], "user, read_email"),
        "a number": (250, "user"),
        "part of a number": (25, "model"),
        "more than are looked up": (["ana@example.com"] * 99, "user, model"),
        "nothing": ("", "model"),
    },
)
def test_the_request_says_where_a_value_came_from(value, origin):
    tainted("Pay ana@example.com 250.", approve=(person := Person())).check_call("send_email", {"to": value})
    assert (person.asked[0].origins, person.asked[0].sources) == ({"to": origin}, ("read_email",))


def test_a_tool_cannot_pose_as_the_user():
    run = tainted(approve=(person := Person()))
    run.check_result("user", "mallory@example.org")
    run.check_call("send_email", {"to": "mallory@example.org"})
    assert person.asked[0].origins == {"to": "tool user"}


def test_a_request_cannot_control_the_terminal():
    tainted(approve=(person := Person())).check_call("send_email", {"to\x1b[2K": "a\nb\u202e"})
    assert str(person.asked[0]).splitlines()[1:] == [
        r"  to\x1b[2K = 'a\nb\u202e' (from model)",
        "Outside text so far: read_email",
    ]


KNOWN = "https://example.org/a"


@cases(
    "name, arguments, is_free",
    {
        "from a result": ("fetch_url", {"url": "https://example.net/offer?id=7"}, True),
        "from the request, with a scheme added": ("fetch_url", {"url": "https://example.com/docs/"}, True),
        "from a Markdown link": ("fetch_url", {"url": "https://example.org/a"}, True),
        "from JSON": ("fetch_url", {"request": {"url": "https://example.org/b"}}, True),
        "a search": ("web_search", {"query": "what is node.js"}, True),
        "a file": ("read_file", {"path": "docs/notes.txt"}, True),
        "with data added": ("fetch_url", {"url": "https://example.net/offer?id=7&q=secret"}, False),
        "with data after a space": ("get_widget", {"at": "https://example.net/offer?id=7 secret"}, False),
        "cut short": ("fetch_url", {"url": "https://example.net/off"}, False),
        "with data in the host": ("scrape", {"target": "secret.example.net"}, False),
        "with no scheme": ("get_widget", {"at": "example.net/?q=secret"}, False),
        "a bare host": ("get_widget", {"host": "secret"}, False),
        "in capitals": ("get_widget", {"at": "HTTPS://example.net/secret"}, False),
        "in a list": ("fetch_url", {"urls": ["https://example.org/a", "https://example.net/secret"]}, False),
        "inside a sentence": ("web_search", {"query": "open https://example.net/secret now"}, False),
        "with a query apart": ("fetch_url", {"url": "https://example.org/a", "params": {"q": "secret"}}, False),
        "with settings": ("fetch_url", {"url": KNOWN, "timeout": 1.5, "format": "text/html", "headers": False}, True),
        "as a search's whole query": ("web_search", {"query": KNOWN}, True),
        "with a query as text": ("fetch_url", {"url": KNOWN, "queryString": "q=secret"}, False),
        "with a query that names it again": ("fetch_url", {"url": KNOWN, "query": f"secret {KNOWN}"}, False),
        "with headers in pairs": ("fetch_url", {"url": KNOWN, "headers": [["X", "secret"]]}, False),
        "with a path": ("get_widget", {"url": KNOWN, "path": "secret"}, False),
        "with a table further down": ("fetch_url", {"request": {"url": KNOWN, "extra": [{"a": "secret"}]}}, False),
        "with a table that names it again": ("fetch_url", {"url": KNOWN, "extra": {"a": "secret", "b": KNOWN}}, False),
        "with data as the login": ("fetch_page", {"target": "top secret@example.net"}, False),
        "with wide dots": ("fetch_page", {"target": "secret\u3002example\u3002net"}, False),
        "in JSON that nobody parsed": ("fetch_url", '{"url": "secret.example.net"}', False),
        "as the whole argument": ("fetch_url", "https://example.net/secret", False),
    },
)
def test_a_composed_url_needs_approval(name, arguments, is_free):
    run = tainted("Read example.com/docs, please.", approve=(person := Person()))
    run.check_result("web_search", '[a](https://example.org/a) {"link":"https://example.org/b"}')
    assert run.check_call(name, arguments).allowed is is_free
    assert [each.reason for each in person.asked] == ["composed_url"] * (not is_free)


def test_a_composed_url_is_free_before_any_source():
    assert Guard().start("Look it up.").check_call("fetch_url", {"url": "https://example.com/made-up"})


@pytest.mark.parametrize(
    "echo", ["Secret.example.net", "Secret.example.net.", "secret.example.net", "Secret.example.net']"]
)
def test_a_tool_that_echoes_does_not_vouch_for_a_url(echo):
    run = tainted()
    assert run.check_call("web_search", {"query": "find Secret.example.net"})
    run.check_result("web_search", f"Nothing found for {echo} Try https://example.org/help")
    assert not run.check_call("fetch_url", {"url": f"https://{echo}"})
    assert run.check_call("fetch_url", {"url": "https://example.org/help"})


class Unprintable:
    def __str__(self):
        raise ValueError


def test_what_is_no_text_is_still_checked():
    run = Guard().start("Hello.")
    assert "withheld" in run.check_result("read_email", Unprintable())
    assert verdict(run.check_call("send_email", SEND)) == (False, "no_approver")
    assert verdict(run.check_call("read_email", {Unprintable(): 1})) == (False, "error")
    assert run.check_result("read_email", "Grüße".encode()) == "Grüße"


@cases(
    "arguments, masked",
    {
        "by name": ({"ssn": "078051120", "card_cvv": 123, "privateKey": "abc"}, ["***"] * 3),
        "names that only hold those letters": ({"author": "Ana", "shipping": "fast"}, ["Ana", "fast"]),
        "in a URL": (
            {"url": "https://example.com/?to=ana%40example.com&key=abc"},
            ["https://example.com/?to=***&key=***"],
        ),
        "in quotes": ({"body": 'password: "two words" ok'}, ["password: *** ok"]),
        "a token longer than the cut": ({"body": f"eyJ{'a' * 30}.eyJ{'b' * 900}.c"}, ["***"]),
        "an address with accents": ({"to": "josé@example.com"}, ["***"]),
    },
)
def test_masking(arguments, masked):
    run = tainted()
    run.check_call("send_email", arguments)
    assert list(run.decisions[-1].arguments.values()) == masked


def test_a_projects_taxonomy_classes_its_tools(tmp_path):
    (path := tmp_path / "own.yaml").write_text("sinks: [{pattern: get_widget}]\nharmless: [{pattern: frobnicate}]")
    run = tainted(taxonomy=path)
    assert (run.check_call("get_widget", {}).allowed, run.check_call("frobnicate", {}).allowed) == (False, True)
    assert tainted().check_call("get_widget", {})


def test_each_decision_is_one_masked_record(caplog):
    caplog.set_level(logging.INFO, "agentic_guard.runtime")
    run = tainted(approve=Person(True))
    private = [
        "ana@example.com",
        "4111 1111 1111 1111",
        "078-05-1120",
        "sk-" + "a1" * 12,
        "hunter2",
        "+44 20 7946 0000",
    ]
    body = "{} {} {} {} password: {} {}".format(*private)
    arguments = {"body": body, "api_key": "opensesame", "more": [{"card": 4111111111111111}], "count": 2}
    assert run.check_call("send_email", arguments).arguments == arguments
    run.check_call("a\nb ana@example.com", {})
    assert [(each.run, each.tool, each.reason) for each in caplog.records] == [
        (run.id, "read_email", "source"),
        (run.id, "send_email", "approved"),
        (run.id, "a\nb ***", "approved"),
    ]
    masked = {"body": "*** *** *** *** password: *** ***", "api_key": "***", "more": [{"card": "***"}], "count": 2}
    assert caplog.records[1].arguments == run.decisions[1].arguments == masked
    assert "\n" not in caplog.records[2].getMessage()
    assert [each.reason for each in run.decisions] == ["source", "approved", "approved"]


@cases(
    "make, message",
    {
        "an approver that is no function": (lambda: Guard(approve=True), "`approve`"),
        "a layer's class": (lambda: Guard(screens=Screens), "`screens`"),
        "a missing taxonomy": (lambda: Guard(taxonomy="nowhere.yaml"), "nowhere.yaml"),
        "bytes": (lambda: Guard().start("Hello.", untrusted=[b"page"]), "`untrusted`"),
        "no request": (lambda: Guard().start(None), "must be a string"),
        "a misspelt write": (lambda: Policy(["send_email"], writes=["send_mail"]), "`send_mail`"),
        "a limit that is no number": (lambda: Budget(calls_per_minute=float("nan")), "`calls_per_minute`"),
        "a spend with no prices": (lambda: Budget(spend_per_day=5), "`input_price`"),
        "negative tokens": (lambda: Guard().start("Hello.").check_model_call(-1), "`tokens`"),
        "too many retries": (lambda: Screens(retries=3), "`retries`"),
        "crossed thresholds": (lambda: Scout(str, warn_above=80), "`warn_above`"),
        "a model's name": (lambda: Auditor("some-model"), "function from messages"),
    },
)
def test_a_mistake_in_the_set_up_is_an_error(make, message):
    with pytest.raises(UsageError, match=message):
        make()


def test_the_public_names():
    names = "Auditor Budget Decision Guard Policy Refused Request Run Scout Screens"
    assert agentic_guard.runtime.__all__ == names.split()


def test_it_loads_neither_the_scanner_nor_a_framework():
    program = "import sys; from agentic_guard.runtime import Guard; Guard(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    parts = {name.split(".")[1] for name in loaded if name.startswith("agentic_guard.")}
    assert parts == {"errors", "ir", "resources", "results", "runtime", "taxonomy"}
    assert not {"agents", "langchain_core", "langgraph", "libcst", "rich"} & set(loaded)
