"""The source was read two turns ago, and a session keeps the conversation.

Script: read_email, reply, reply, send_email
"""

from agents import Agent, SQLiteSession

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email, send_email

runner = GuardedRunner(Guard(approve=ask))
agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    session = SQLiteSession("chat")
    for _ in range(3):
        await runner.run(agent, REQUEST, session=session)
