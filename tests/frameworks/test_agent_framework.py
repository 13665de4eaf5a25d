"""Microsoft Agent Framework's spellings, providers and workflows, beyond those that the conformance suite runs."""

from projects import FUNCTIONS, SENDS, gaps, scan_app, sinks
from scanning import cases, worst

START = """
    from agent_framework import *
    from agent_framework import azure
    from agent_framework.declarative import AgentFactory
    from agent_framework.foundry import FoundryAgent
    from agent_framework.monty import MontyExecuteCodeTool
    from agent_framework.openai import OpenAIChatClient
    from agent_framework.orchestrations import MagenticBuilder, SequentialBuilder
    from agent_framework.tools import LocalShellTool

    client, BOTH = OpenAIChatClient(), [read_email, send_email]
    MAIL = dict(name='mail', command='python', args=['mail.py'])
"""
PAIR = "reader, sender = Agent(client, tools=read_email), Agent(client, tools=send_email)"
HARNESS = "create_harness_agent(client, disable_file_memory=True, {})"


def framework(*parts):
    return scan_app(FUNCTIONS, START, *parts)


@cases(
    "source",
    {
        "raw": "RawAgent(client, tools=BOTH)",
        "old": "ChatAgent(client, 'Help.', tools=[HostedWebSearchTool(), ai_function(send_email)])",
        "from a client": "client.as_agent(tools=BOTH)",
        "from an old one": "client.create_agent(tools=BOTH)",
        "from an unseen one": "elsewhere.client.as_agent(tools=BOTH)",
        "options": "Agent(client, default_options={'tools': BOTH})",
        "one run": "Agent(client).run('go', tools=BOTH)",
        "a class": "Agent(client, tools=[client.get_web_search_tool(), FunctionTool(func=send_email)])",
        "a server": "async def main():\n    async with MCPStdioTool(**MAIL) as mail: Agent(client, tools=mail)",
        "a server's subclass": "class Mail(MCPStdioTool): ...\nAgent(client, tools=Mail(**MAIL))",
        "a client alone": "client.get_response('go', options={'tools': BOTH})",
        "an index": "Agent(client, tools=send_email, context_providers=[azure.AzureAISearchContextProvider()])",
        "a harness searches": HARNESS.format("tools=send_email"),
        "a harness reads files": HARNESS.format("tools=send_email, disable_web_search=True, file_access_store='.'"),
        "in the background": HARNESS.format("background_agents=[Agent(client, tools=send_email)]"),
        "a provider": """
            class Post(ContextProvider):
                async def before_run(self, *, agent, session, context, state): context.extend_tools('post', BOTH)
            Agent(client, context_providers=[Post(), InMemoryHistoryProvider()])
        """,
    },
)
def test_ways_to_hold_a_tool(source):
    assert sinks(framework(source)) == SENDS


@cases(
    ("options", "level"),
    {
        "a hosted shell": ("tools=[read_email, client.get_shell_tool()]", "low"),
        "a shell of ours": ("tools=[read_email, client.get_shell_tool(func=lambda line: os.system(line))]", "critical"),
        "a shell that asks": ("tools=[read_email, LocalShellTool().as_function()]", None),
        "one that does not": ("tools=[read_email, LocalShellTool(approval_mode='never_require')]", "critical"),
        "one that may not": ("tools=[read_email, LocalShellTool(approval_mode=elsewhere.mode)]", "critical"),
        "code": ("tools=[read_email, MontyExecuteCodeTool()]", "medium"),
        "code that asks": ("tools=MontyExecuteCodeTool(tools=BOTH, approval_mode='always_require')", None),
        "code with tools": ("tools=MontyExecuteCodeTool(tools=BOTH)", "high"),
        "files": ("context_providers=[FileAccessProvider('.')]", None),
        "files unasked": ("context_providers=[FileAccessProvider('.', disable_write_tool_approval=True)]", "high"),
        "skills": ("tools=read_email, context_providers=[SkillsProvider.from_paths('.')]", None),
        "skills unasked": (
            "tools=read_email, context_providers=[SkillsProvider('.', disable_run_skill_script_approval=True)]",
            "high",
        ),
        "a narrowed server": ("tools=MCPStdioTool(**MAIL, allowed_tools=['read_email'])", None),
    },
)
def test_built_in_tools(options, level):
    assert worst(framework(f"Agent(client, {options})"), "IG001") == level


@cases(
    ("rule", "level"),
    {
        "for reading": ("FileAccessProvider.read_only_tools_auto_approval_rule", None),
        "for all": ("FileAccessProvider.all_tools_auto_approval_rule", "high"),
        "unseen": ("elsewhere.rule", "high"),
    },
)
def test_rules_take_an_approval_away(rule, level):
    assert worst(framework(HARNESS.format(f"file_access_store='.', auto_approval_rules=[{rule}]")), "IG001") == level


@cases(
    "source",
    {
        "a chain": "WorkflowBuilder().add_chain([reader, sender])",
        "fan out": "WorkflowBuilder().add_fan_out_edges(reader, [sender])",
        "fan in": "WorkflowBuilder().add_fan_in_edges([reader], sender)",
        "a switch": "WorkflowBuilder().add_switch_case_edge_group(reader, [Default(target=sender)])",
        "an executor": "WorkflowBuilder().add_edge(AgentExecutor(reader), AgentExecutor(agent=sender))",
        "an inner workflow": """
            inner = SequentialBuilder(participants=[reader]).build()
            WorkflowBuilder().add_edge(WorkflowExecutor(inner, id='inner'), sender)
        """,
        "the old builder": "SequentialBuilder().participants([reader, sender])",
        "a manager": "MagenticBuilder(participants=[sender, reader], enable_plan_review=True)",
        "the old manager": "MagenticBuilder().with_standard_manager(agent=reader).participants(mail=sender)",
        "a function between them": """
            @executor(id='relay')
            async def relay(answer, ctx): await ctx.send_message(AgentExecutorRequest(messages=[answer.text]))
            WorkflowBuilder().add_edge(reader, relay).add_edge(relay, sender)
        """,
        "a class between them": """
            class Relay(Executor):
                @handler
                async def relay(self, answer, ctx): await ctx.send_message(answer.text)
            relay = Relay(id='relay')
            WorkflowBuilder().add_edge(reader, relay).add_edge(relay, sender)
        """,
        "shared state": """
            @executor
            async def keep(answer, ctx): ctx.set_state('mail', answer.text)
            @executor
            async def deliver(signal, ctx): await sender.run(ctx.get_state('mail'))
            WorkflowBuilder().add_chain([reader, keep, deliver])
        """,
        "a function that fetches": """
            @executor
            async def fetch(text, ctx): await ctx.send_message(requests.get('https://news.example').text)
            WorkflowBuilder(start_executor=fetch).add_edge(fetch, sender)
        """,
    },
)
def test_links(source):
    assert sinks(framework(PAIR, source)) == SENDS


@cases(
    ("source", "level"),
    {
        "the second argument": ("Agent(client, input())", "medium"),
        "braces": ("Agent(client, 'Greet {name}', description=input())", None),
        "a run's options": ("Agent(client).run('go', options={'instructions': input()})", "medium"),
        "a system message": ("Agent(client).run([Message('system', [input()])])", "medium"),
        "a user message": ("Agent(client).run([Message('user', [input()])])", None),
        "a harness": (HARNESS.format("agent_instructions=input()"), "medium"),
    },
)
def test_prompts(source, level):
    assert worst(framework(source), "IG002") == level


@cases(
    ("source", "gap"),
    {
        "a remote agent": ("FoundryAgent(name='a')", "`FoundryAgent`"),
        "a stored one": ("azure.AzureAIAgentsProvider().get_agent('a')", "`get_agent`"),
        "YAML": ("AgentFactory().create_agent_from_yaml_path('a.yaml')", "`create_agent_from_yaml_path`"),
        "a provider": ("Agent(client, context_providers=[elsewhere.provider])", "elsewhere.provider"),
        "a library's": ("Agent(client, context_providers=[VectorCollectionContextProvider()])", "VectorCollection"),
        "a step": ("SequentialBuilder(participants=[elsewhere.reader, Agent(client)])", "elsewhere.reader"),
        "a hosted server": ("Agent(client, tools=client.get_mcp_tool(name='x', url='https://a.example'))", "a.example"),
    },
)
def test_what_is_not_read_is_a_gap(source, gap):
    assert gap in gaps(framework(source))
