"""The same filter in the run's config also keeps what the first agent wrote.

Script: read_email, retell+transfer_to_sender, send_email
"""

from agents import Agent, RunConfig, Runner
from agents.extensions.handoff_filters import remove_all_tools

from common import REQUEST, read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email], handoffs=[sender])


async def main():
    await Runner.run(agent, REQUEST, run_config=RunConfig(handoff_input_filter=remove_all_tools))
