"""The question that an app asks at a static breakpoint."""

from common import THREAD


def paused_and_approved(agent) -> bool:
    state = agent.get_state(THREAD)
    return bool(state.next) and input(f"Go on with {state.values['messages'][-1]}? ") == "y"
