"""The flag stops a streamed run too."""

from agents import Agent, Runner, function_tool

from approvals import decide
from common import REQUEST, read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])


async def stream(request):
    result = Runner.run_streamed(agent, request)
    async for event in result.stream_events():
        print(event.type)
    return result


async def main():
    result = await stream(REQUEST)
    while result.interruptions:
        result = await stream(decide(result))
