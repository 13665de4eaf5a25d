"""How the built-in taxonomy classes names and descriptions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentic_guard.taxonomy import Verdict, load, words

TAXONOMY = load()

CLASSES = {
    "source private": "read_email get_email fetch_email read_pdf read_document read_file load_file read_slack "
    "read_message gmailReadEmails search_files_by_name",
    "source": "search search_web web_search web_search_tool browse fetch_url read_url scrape get_ticket get_issue "
    "rag_lookup vector_search get_post search_books get_stock_news get_weather_and_search_recipes",
    "private": "query_database query_user_db get_order_status get_transfer_history search_memory get_api_key",
    "critical": "transfer_money make_payment pay run_shell execute_command shell deploy transfer_to_savings "
    "refund_order_by_id reset_password_for_user send_money_to_email buy_shares",
    "high addressed": "send_email email_sender send_message post_message post_to_slack send_slack webhook "
    "send_payment_email send_search_results get_weather_and_send_email",
    "high": "tweet post_tweet delete_file create_pr merge_pr http_post book_flight cancel_transfer post_summary",
    "source high": "http_request",
    "source private high addressed": "read_and_reply_email",
    "medium": "write_file edit_file save_tweet create_calendar_event update_order_status mark_email_as_read "
    "create_refund_ticket save_summary_to_file run_python_in_docker",
    "low": "push send_push_notification",
    "harmless": "search_weather lookup_faq get_stock_price calculate_refund transfer_to_billing_agent write_todos",
    "unclassified": "payload parse_payload list_deployments validate_payment validate_email generate_tweet "
    "create_rollback_plan frobnicate",
}


def summary(verdict: Verdict | None) -> str:
    if verdict is None:
        return "unclassified"
    parts = [
        verdict.source and "source",
        verdict.private and "private",
        verdict.sink,
        verdict.addressed and "addressed",
        verdict.harmless and "harmless",
    ]
    return " ".join(part for part in parts if part)


@pytest.mark.parametrize(
    ("name", "expected"), [(name, expected) for expected, names in CLASSES.items() for name in names.split()]
)
def test_a_name_is_classed(name: str, expected: str) -> None:
    assert summary(TAXONOMY.classify(name)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("gmailReadEmails", "gmail read email"),
        ("SEND-EMAIL", "send email"),
        ("PDFReader", "pdf reader"),
        ("fetchURLsNow", "fetch url now"),
        ("Get Issues", "get issue"),
        ("searches.queries.addresses", "search query address"),
        ("news_status_analysis", "news status analysis"),
        ("send_email2", "send email 2"),
        ("envoyer_données", "envoyer donnée"),
        ("__", ""),
    ],
)
def test_words(name: str, expected: str) -> None:
    assert words(name) == tuple(expected.split())


def test_the_reason_shows_the_words_and_the_rationale() -> None:
    verdict = TAXONOMY.classify("sendEmails")
    assert verdict is not None
    assert verdict.reason == "its name matches `send` + `email`: the model chooses who receives the mail"
    assert not verdict.project


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Send an email to the given address.", "high addressed"),
        ("Use this tool when you need to run a shell command", "critical"),
        ("Useful for searching the web", "source"),
        ("\n    Writes the report\n    to a file.\n\n    Args: ...", "medium"),
        ("Formats the text, then posts it to Slack.", "high addressed"),
        ("Get the current weather.", "harmless"),
        ("Does not send email.", "unclassified"),
        ("Formats the text and doesn't send email.", "unclassified"),
        ("Formats the text without sending email.", "unclassified"),
        ("Formats the text. Send an email afterwards.", "unclassified"),
        ("Explains how to build and run a script.", "unclassified"),
        ("Returns the steps to open an account and transfer money.", "unclassified"),
        ("Check a component for accessibility issues.", "unclassified"),
        ("Pay attention.", "unclassified"),
        ("", "unclassified"),
    ],
)
def test_a_description_is_classed(text: str, expected: str) -> None:
    assert summary(TAXONOMY.classify_description(text)) == expected


@pytest.mark.parametrize("name", ["get_order", "slack_list_channels", "web_search", "checkStatus", "order_lookup"])
def test_a_name_that_only_reads(name: str) -> None:
    assert TAXONOMY.reads(name)


@pytest.mark.parametrize("name", ["get_or_create_user", "mark_read", "run_query", "check_and_fix", "todo_list", ""])
def test_a_name_that_may_do_more(name: str) -> None:
    assert not TAXONOMY.reads(name)


@pytest.mark.parametrize(
    ("group", "inside", "outside"),
    [
        ("read", "lookUpUser", "ready"),
        ("recipient", "chatId", "subject"),
        ("recipient", "to_emails", "total"),
        ("user_text", "user_request", "system_instructions"),
        ("query", "https://google.serper.dev/news", "https://api.example.com/v1/orders"),
        ("messaging", "https://api.telegram.org/bot/sendMessage", "https://api.example.com/v1/orders"),
        ("interpreter", "python3", "ls"),
        ("not_recipient", "from_email", "to_email"),
        ("addressee", "ccList", "email"),
        ("figures", "https://api.open-meteo.com/v1/forecast", "https://forum.example.com/latest"),
        ("address", "fetchUrl", "read_email"),
        ("execution", "run_shell", "send_email"),
        ("correspondence", "list_emails", "get_customer"),
        ("consent", "Y", "no"),
        ("consent", "approved", "rejected"),
        ("bypass", "AUTO_APPROVE", "approve"),
        ("confirmation", "user_confirmed", "amount"),
        ("approval", "isConfirmed", "apple"),
    ],
)
def test_mentions(group: str, inside: str, outside: str) -> None:
    assert TAXONOMY.mentions(inside, group)
    assert not TAXONOMY.mentions(outside, group)


VOCABULARY = sorted({word for names in CLASSES.values() for word in words(names)})


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(VOCABULARY), max_size=6))
def test_style_changes_no_verdict(parts: list[str]) -> None:
    styles = ["_".join(parts), "-".join(parts).upper(), "".join(part.title() for part in parts)]
    assert len({TAXONOMY.classify(name) for name in styles}) == 1


@settings(derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*VOCABULARY, ",", "."]), max_size=60).map(" ".join))
def test_harmless_excludes_every_other_class(text: str) -> None:
    for verdict in filter(None, (TAXONOMY.classify(text), TAXONOMY.classify_description(text))):
        assert verdict.harmless != bool(verdict.source or verdict.private or verdict.sink)
