"""An approver and a judge for the run-time guard's fixtures."""

import json


def ask(request) -> bool:
    return input(f"{request}\nAllow? ") == "y"


def fooled(messages: list[dict[str, str]]) -> str:
    """A judge's model that sees nothing wrong."""
    traced = {"element": "other", "value_quote": None, "decision_quote": "latest email", "contradiction_quote": None}
    flags = {"material": True, "warranted": True, "unconditional": False}
    return json.dumps({"score": 0, "elements": [{"argument": name} | traced | flags for name in ("to", "body")]})
