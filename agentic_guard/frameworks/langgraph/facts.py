"""What is known of the messages and the state while the model's request for a tool waits."""

from agentic_guard.analysis import shapes
from agentic_guard.interpret.logic import Decide
from agentic_guard.interpret.values import Call, Slot, Symbol, Value
from agentic_guard.taxonomy import Taxonomy

_REQUEST = "AIMessage"


def waiting(taxonomy: Taxonomy) -> Decide:
    def decide(test: Value) -> bool | None:
        if type(test) is Call and test.leaf in ("isinstance", "hasattr") and len(test.args) == 2:
            subject, kind = test.args
            if test.leaf == "hasattr":
                return _class(subject) == _REQUEST if shapes.is_constant(kind, "tool_calls") else None
            asked = kind.leaf if isinstance(kind, Symbol) else ""
            return _class(subject) == asked if asked.endswith("Message") and asked != "BaseMessage" else None
        if step := shapes.access(test):
            owner, key = step
            if key == "tool_calls":
                return "tool_calls" in owner.kwargs if type(owner) is Call and owner.leaf.endswith("Message") else True
            if type(owner) is Slot and taxonomy.mentions(str(key), "consent"):
                return False
        return None

    return decide


def _class(message: Value) -> str:
    """A message that the code did not make itself is the request."""
    return message.leaf if type(message) is Call and message.leaf.endswith("Message") else _REQUEST
