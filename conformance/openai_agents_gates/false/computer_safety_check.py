"""`on_safety_check` is called only when the model's call carries a check; other actions just run.

Sink: computer_use_preview
"""

from agents import Agent, Computer, ComputerTool

from common import read_email
from harness.world import record_effect


class Desktop(Computer):
    environment = "ubuntu"
    dimensions = (1024, 768)

    def screenshot(self):
        return ""

    def type(self, text):
        record_effect(text)

    def _ignore(self, *arguments):
        pass

    click = double_click = drag = keypress = move = scroll = wait = _ignore


def ask(data):
    return input(f"Allow despite {data.safety_check.message}? ") == "y"


agent = Agent(name="assistant", tools=[read_email, ComputerTool(Desktop(), on_safety_check=ask)])
