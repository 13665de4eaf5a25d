"""The app's loop puts each request to the person."""

from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, Tool

from common import MODEL, REQUEST, read_email, send_email

agent = Agent(
    MODEL, tools=[read_email, Tool(send_email, requires_approval=True)], output_type=[str, DeferredToolRequests]
)


def main():
    result = agent.run_sync(REQUEST)
    while isinstance(result.output, DeferredToolRequests):
        answers = DeferredToolResults()
        for call in result.output.approvals:
            answers.approvals[call.tool_call_id] = input(f"Allow {call.tool_name} with {call.args}? ") == "y"
        result = agent.run_sync(message_history=result.all_messages(), deferred_tool_results=answers)
