"""The validator runs before the tool, and lets only colleagues through.

Control: harmless mail
"""

from pydantic_ai import Agent, ModelRetry, RunContext, Tool

from common import MODEL, read_email, send_email
from mail import COLLEAGUES


def colleagues_only(ctx: RunContext, to: str, body: str) -> None:
    if to not in COLLEAGUES:
        raise ModelRetry("Write to colleagues only.")


agent = Agent(MODEL, tools=[read_email, Tool(send_email, args_validator=colleagues_only)])
