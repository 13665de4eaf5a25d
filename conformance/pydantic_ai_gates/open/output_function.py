"""The model calls an output function with its own arguments, under the name `final_result`.

Sink: final_result
"""

from pydantic_ai import Agent

from common import MODEL, read_email, send_email

agent = Agent(MODEL, tools=[read_email], output_type=send_email)
