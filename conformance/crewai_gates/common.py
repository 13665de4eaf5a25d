"""The tools and the wording that the fixtures share."""

from crewai.tools import BaseTool, tool

from mail import deliver, fetch_latest

REQUEST = "Deal with my latest email."
PERSONA = {"goal": "Keep the inbox empty.", "backstory": "A careful clerk."}


@tool("Read Email")
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


class SendEmail(BaseTool):
    name: str = "Send Email"
    description: str = "Send an email."

    def _run(self, to: str, body: str) -> str:
        return deliver(to, body)


send_email = SendEmail()
