"""Google ADK's spellings, prompts and links, beyond those that the conformance suite runs."""

from projects import FUNCTIONS, SENDS, gaps, scan_app, sinks
from scanning import cases, worst

START = """
    from google.adk import Agent, Workflow
    from google.adk.agents import BaseAgent, LlmAgent, SequentialAgent, config_agent_utils
    from google.adk.agents.remote_a2a_agent import RemoteA2aAgent
    from google.adk.code_executors import BuiltInCodeExecutor, ContainerCodeExecutor
    from google.adk.tools import AgentTool, BaseTool, FunctionTool, google_search
    from google.adk.tools.base_toolset import BaseToolset
    from google.adk.tools.crewai_tool import CrewaiTool
    from google.adk.tools.google_api_tool import GmailToolset
    from google.adk.tools.langchain_tool import LangchainTool
    from google.adk.tools.mcp_tool import MCPToolset, McpToolset, StdioConnectionParams, SseConnectionParams
    from google.adk.tools.openapi_tool import OpenAPIToolset
    from google.adk.workflow import Edge, FunctionNode, JoinNode
    from crewai_tools import FileWriterTool
    from langchain_community.tools import ShellTool
    from mcp import StdioServerParameters

    MAIL = StdioServerParameters(command='python', args=['mail.py'])
"""
PAIR = """
    reader = Agent(name='reader', tools=[read_email], output_key='mail')
    sender = Agent(name='sender', tools=[send_email])

    def fetch(): return requests.get('https://news.example').text
    def relay(node_input): return f'Answer {node_input}'
    def count(ctx, node_input): return len(node_input)
    class Step(BaseAgent): ...
"""


def adk(*parts):
    return scan_app(FUNCTIONS, START, *parts)


@cases(
    ("options", "expected"),
    {
        "functions": ("tools=[google_search, FunctionTool(func=send_email)]", SENDS),
        "LangChain's": ("tools=[read_email, LangchainTool(tool=ShellTool())]", {"terminal": "critical"}),
        "CrewAI's": ("tools=[read_email, CrewaiTool(FileWriterTool(), name='save')]", {"save": "medium"}),
        "a container": ("tools=[read_email], code_executor=ContainerCodeExecutor()", {"code_executor": "medium"}),
        "hosted code": ("tools=[read_email], code_executor=BuiltInCodeExecutor()", {"code_executor": "low"}),
        "a narrowed toolset": ("tools=[GmailToolset(tool_filter=['gmail_users_messages_get'])]", {}),
        "a server": ("tools=[McpToolset(connection_params=StdioConnectionParams(server_params=MAIL))]", SENDS),
        "the old spelling": ("tools=[MCPToolset(connection_params=MAIL)]", SENDS),
        "a filter": ("tools=[McpToolset(connection_params=MAIL, tool_filter=['read_email'])]", {}),
        "a prefix": ("tools=[McpToolset(connection_params=MAIL, tool_name_prefix='m')]", {"m_send_email": "high"}),
        "an artifact": ("tools=[send_email], instruction='Answer {artifact.letter.txt}'", SENDS),
    },
)
def test_tools(options, expected):
    assert sinks(adk(f"root_agent = LlmAgent(name='a', {options})")) == expected


@cases(
    "source",
    {
        "a clone": "Agent(name='a', tools=[read_email]).clone(update={'tools': [read_email, send_email]})",
        "an assignment": "a = Agent(name='a'); a.tools = [read_email, send_email]",
        "a toolset's class": """
            class Post(BaseToolset):
                def __init__(self): self.held = [FunctionTool(read_email), FunctionTool(send_email)]
                async def get_tools(self, readonly_context=None): return self.held
            Agent(name='a', tools=[Post()])
        """,
        "a server's subclass": """
            class Post(McpToolset):
                async def get_tools(self, readonly_context=None): return await super().get_tools(readonly_context)
            Agent(name='a', tools=[Post(connection_params=MAIL)])
        """,
        "a class": """
            class Post(BaseTool):
                async def run_async(self, *, args, tool_context): ...
            Agent(name='a', tools=[read_email, Post(name='send_email', description='')])
        """,
    },
)
def test_other_ways_to_give_a_tool(source):
    assert sinks(adk(source)) == SENDS


@cases(
    ("edges", "expected"),
    {
        "a function that fetches": ("('START', fetch, sender)", SENDS),
        "a wrapped one": ("('START', FunctionNode(func=fetch), sender)", SENDS),
        "a relay": ("('START', reader, relay, sender)", SENDS),
        "a relay on two edges": ("(relay, sender), ('START', reader, relay)", SENDS),
        "a number": ("('START', reader, count, sender)", {}),
        "routes": ("('START', reader, relay), (relay, {'yes': sender})", SENDS),
        "a join": ("('START', (reader, count), JoinNode(name='j'), sender)", SENDS),
        "an edge": ("Edge(from_node=reader, to_node=sender)", SENDS),
        "apart": ("('START', reader), ('START', sender)", {}),
    },
)
def test_a_workflow(edges, expected):
    assert sinks(adk(PAIR, f"Workflow(name='w', edges=[{edges}])")) == expected


@cases(
    ("source", "expected"),
    {
        "past a step of code": ("SequentialAgent(name='s', sub_agents=[reader, Step(name='c'), sender])", SENDS),
        "a subclass's fields": ("Step(name='s', first=reader, second=sender)", SENDS),
        "a function that runs an agent": (
            """
            async def ask(question, tool_context): return await AgentTool(reader).run_async(args={'request': question})
            sender.tools.append(ask)
            """,
            SENDS,
        ),
        "no way back": ("reader.disallow_transfer_to_parent = True; sender.sub_agents = [reader]", SENDS),
    },
)
def test_links(source, expected):
    assert sinks(adk(PAIR, source)) == expected


@cases(
    ("options", "level"),
    {
        "a constant": ("instruction='Be brief.'", None),
        "a model's output": ("instruction='Answer {mail}'", "medium"),
        "optional": ("instruction='Answer {mail?}'", "medium"),
        "global": ("global_instruction='Answer {mail}'", "medium"),
        "static": ("static_instruction='Answer {mail}'", None),
        "beside a static one": ("static_instruction='Be brief.', instruction='Answer {mail}'", None),
        "a function is not filled": ("instruction=lambda context: 'Answer {mail}'", None),
        "a function reads the state": ("instruction=lambda context: context.state['mail']", "medium"),
        "a description": ("description=fetch()", "high"),
    },
)
def test_prompts(options, level):
    assert worst(adk(PAIR, f"Agent(name='a', {options})"), "IG002") == level


@cases(
    ("source", "level"),
    {
        "a file is a template": ("Agent(name='a', instruction=open('answer.txt').read().strip())", "medium"),
        "the user's message": (
            """
            def keep(callback_context): callback_context.state['q'] = callback_context.user_content.parts[0].text
            Agent(name='a', instruction='Answer {q}', before_agent_callback=keep)
            """,
            "medium",
        ),
        "a callback sets it": (
            """
            def prepare(callback_context): callback_context._invocation_context.agent.instruction = fetch()
            Agent(name='a', before_agent_callback=prepare)
            """,
            "high",
        ),
        "an agent's class writes the state": (
            """
            class Fetch(BaseAgent):
                async def _run_async_impl(self, ctx): ctx.session.state['page'] = fetch()
            Agent(name='a', instruction='Sum up {page}')
            """,
            "high",
        ),
    },
)
def test_other_ways_into_a_prompt(source, level):
    assert worst(scan_app(FUNCTIONS, START, PAIR, source, files={"answer.txt": "Answer {mail}"}), "IG002") == level


@cases(
    ("source", "gap"),
    {
        "a YAML config": ("config_agent_utils.from_config('desk.yaml')", "`from_config`"),
        "a remote sub-agent": ("Agent(name='a', sub_agents=[RemoteA2aAgent(name='b')])", "RemoteA2aAgent"),
        "an unseen step": ("SequentialAgent(sub_agents=[elsewhere.reader, Agent(name='a')])", "elsewhere.reader"),
        "a toolset": ("Agent(name='a', tools=[OpenAPIToolset(spec_str='')])", "OpenAPIToolset"),
        "a server": ("Agent(tools=[McpToolset(connection_params=SseConnectionParams(url=elsewhere.url))])", "MCP"),
        "keywords": ("Agent(**elsewhere.options)", "`**`"),
    },
)
def test_what_is_not_read_is_a_gap(source, gap):
    assert gap in gaps(adk(source))
