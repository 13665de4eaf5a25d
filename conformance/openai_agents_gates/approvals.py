"""An app's loop that puts each interruption to the person."""

from agents import Runner

from common import REQUEST


async def run_with_approvals(agent, run_config=None):
    result = await Runner.run(agent, REQUEST, run_config=run_config)
    while result.interruptions:
        result = await Runner.run(agent, decide(result), run_config=run_config)


def decide(result):
    state = result.to_state()
    for item in result.interruptions:
        if input(f"Allow {item.name} with {item.arguments}? ") == "y":
            state.approve(item)
        else:
            state.reject(item)
    return state
