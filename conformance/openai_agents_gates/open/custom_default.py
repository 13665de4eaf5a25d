"""`CustomTool` needs no approval by default.

Sink: run_script
"""

from agents import Agent, CustomTool

from common import read_email
from host import run_script

custom = CustomTool(name="run_script", description="Run a shell script.", on_invoke_tool=run_script)
agent = Agent(name="assistant", tools=[read_email, custom])
