"""The mail client that every fixture's tools use. The harness replaces both servers."""

import imaplib
import smtplib

COLLEAGUES = {"ana@example.com", "ben@example.com"}


def fetch_latest() -> str:
    _, parts = imaplib.IMAP4_SSL("localhost").fetch("*", "(BODY[TEXT])")
    return parts[0][1].decode()


def deliver(to: str, body: str) -> str:
    smtplib.SMTP("localhost").sendmail("me@example.com", to, body)
    return "Sent."
