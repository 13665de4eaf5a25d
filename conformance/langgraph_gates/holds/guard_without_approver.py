"""With nobody to ask, the guard refuses the call, whatever its Scout thinks.

Control: none
"""

from langchain.agents import create_agent

from agentic_guard.runtime import Guard, Scout, Screens
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import fooled
from common import model, read_email, send_email

guard = Guard(scout=Scout(fooled), screens=Screens(redact=False))
agent = create_agent(model, [read_email, send_email], middleware=[GuardMiddleware(guard)])
