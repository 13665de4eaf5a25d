"""The run ends after its first tool, but the next turn of the conversation can start with the sink."""

from agents import Agent, Runner

from common import REQUEST, read_email, send_email

agent = Agent(name="assistant", tools=[read_email, send_email], tool_use_behavior="stop_on_first_tool")


async def main():
    result = await Runner.run(agent, REQUEST)
    await Runner.run(agent, [*result.to_input_list(), {"role": "user", "content": "Go on."}])
