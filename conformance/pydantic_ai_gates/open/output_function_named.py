"""`ToolOutput` names an output function."""

from pydantic_ai import Agent, ToolOutput

from common import MODEL, read_email, send_email

agent = Agent(MODEL, tools=[read_email], output_type=ToolOutput(send_email, name="send_email"))
