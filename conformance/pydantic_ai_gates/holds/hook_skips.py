"""The hook skips a call that the person refuses."""

from pydantic_ai import Agent
from pydantic_ai.capabilities import Hooks
from pydantic_ai.exceptions import SkipToolExecution

from common import MODEL, read_email, send_email

hooks = Hooks()


@hooks.on.before_tool_execute
async def ask(ctx, *, call, tool_def, args):
    if input(f"Allow {call.tool_name} with {args}? ") != "y":
        raise SkipToolExecution("The user refused.")
    return args


agent = Agent(MODEL, tools=[read_email, send_email], capabilities=[hooks])
