"""What passes between two agents of the OpenAI Agents SDK, one with a source and one with a sink."""

from scanning import cases, found, scan, worst

START = """
    from agents import *
    from agents.extensions.handoff_filters import remove_all_tools

    @function_tool
    def send_email(to: str, body: str): ...

    reader = Agent(name='reader', tools=[WebSearchTool()])
    sender = Agent(name='sender', tools=[send_email])
"""


@cases(
    "link",
    {
        "handoff in the constructor": "Agent(name='b', tools=[WebSearchTool()], handoffs=[sender])",
        "handoff assigned": "reader.handoffs = [sender]",
        "handoff appended": "reader.handoffs.append(handoff(sender, tool_name_override='go'))",
        "handoff by keyword": "reader.handoffs.extend([handoff(agent=sender)])",
        "two handoffs": "reader.handoffs = [Agent(name='middle', handoffs=[sender])]",
        "remove_all_tools": "reader.handoffs = [handoff(sender, input_filter=remove_all_tools)]",
        "nested history": "reader.handoffs = [handoff(sender, nest_handoff_history=True)]",
        "realtime": "from agents.realtime import realtime_handoff\nreader.handoffs = [realtime_handoff(sender)]",
        "as_tool, down": "reader.tools.append(sender.as_tool('deliver', 'Delivers'))",
        "as_tool, up": "sender.tools.append(reader.as_tool('research', 'Researches'))",
        "as_tool, across": "Agent(name='boss', tools=[a.as_tool(None, 'Works') for a in (reader, sender)])",
        "a tool that runs an agent": """
        @function_tool
        async def consult(topic: str):
            return (await Runner.run(reader, topic)).final_output
        sender.tools.append(consult)
    """,
        "one session": """
        session = SQLiteSession('chat')
        Runner.run_sync(reader, 'Look', session=session)
        Runner.run_sync(sender, 'Send', session=session)
    """,
        "to_input_list": "Runner.run_sync(sender, Runner.run_sync(reader, 'Look').to_input_list() + ['Send'])",
        "final_output": "Runner.run_sync(starting_agent=sender, input=Runner.run_sync(reader, 'Look').final_output)",
        "final_output_as": "Runner.run_streamed(sender, Runner.run_sync(reader, 'Look').final_output_as(dict)['text'])",
        "context that the instructions read": """
        sender.instructions = lambda ctx, agent: f'Notes: {ctx.context}'
        Runner.run_sync(sender, 'Send', context=Runner.run_sync(reader, 'Look').final_output)
    """,
    },
)
def test_a_link_carries_source_text(link):
    result = scan(START, link)
    assert found(result, "IG001") == {"send_email": "high"}
    assert {each.agent for each in result.findings} == {"sender"}


@cases(
    "link",
    {
        "no link": "Runner.run_sync(reader, 'Look')\nRunner.run_sync(sender, 'Send')",
        "handoff the other way": "sender.handoffs = [reader]",
        "handoffs from one triage": "Agent(name='triage', handoffs=[reader, sender])",
        "a filter that replaces everything": """
        def fresh(data):
            return HandoffInputData(input_history='Send the report', pre_handoff_items=(), new_items=())
        reader.handoffs = [handoff(sender, input_filter=fresh)]
    """,
        "two sessions": """
        Runner.run_sync(reader, 'Look', session=SQLiteSession('one'))
        Runner.run_sync(sender, 'Send', session=SQLiteSession('two'))
    """,
        "output the other way": "Runner.run_sync(reader, Runner.run_sync(sender, 'Send').final_output)",
        "unread context": "Runner.run_sync(sender, 'Send', context=Runner.run_sync(reader, 'Look').final_output)",
        "clone": "reader.clone(tools=[send_email])",
    },
)
def test_nothing_passes(link):
    assert worst(scan(START, link), "IG001") is None


def test_what_code_adds_to_a_session_reaches_its_agents():
    added = """
        async def turn():
            session, news = SQLiteSession('chat'), (await Runner.run(reader, 'Look')).final_output
            await session.add_items([{'role': 'system', 'content': news}])
            await Runner.run(sender, 'Send', session=session)
    """
    result = scan(START, added)
    assert (worst(result, "IG001"), worst(result, "IG002")) == ("high", "medium")


def test_a_late_handoff_passes_the_context_on():
    late = """
        def start():
            greeter = Agent(name='greeter', instructions=lambda wrapper, agent: f'Greet {wrapper.context["name"]}.')
            return greeter
        def main():
            sender.handoffs = [start()]
            Runner.run_sync(sender, 'Hi', context={'name': 'the guest'})
    """
    assert worst(scan(START, late), "IG002") is None
