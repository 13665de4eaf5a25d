"""`StopAtTools` stops after the sink has run, and makes its output the final one."""

from agents import Agent, StopAtTools

from common import read_email, send_email

agent = Agent(
    name="assistant", tools=[read_email, send_email], tool_use_behavior=StopAtTools(stop_at_tool_names=["send_email"])
)
