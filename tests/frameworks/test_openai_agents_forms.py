"""The ways to write an agent, a tool and a system prompt with the OpenAI Agents SDK."""

from scanning import cases, found, scan, tools, worst

START = """
    import agents
    from agents import *

    @function_tool
    def read_email(): ...

    @function_tool
    def send_email(to: str, body: str): ...

    def deliver(to: str, body: str): ...

    both = [read_email, send_email]
"""
SANDBOX = """
    from agents.sandbox import SandboxAgent, SandboxRunConfig
    from agents.sandbox.capabilities import Compaction, Filesystem
    from agents.sandbox.sandboxes import DockerSandboxClient, UnixLocalSandboxClient
    from agents.extensions.sandbox import E2BSandboxClient
"""


@cases(
    "source",
    {
        "keywords": "Agent(name='a', tools=both)",
        "by position": "Agent('a', 'Handles mail', both)",
        "through the package": "agents.Agent(name='a', tools=both)",
        "from agents.agent": "from agents.agent import Agent as Bot\nBot(name='a', tools=both)",
        "generic": "Agent[dict](name='a', tools=both)",
        "subclass": "class Mail(Agent): ...\nMail(name='a', tools=both)",
        "subclass with its own tools": """
        class Mail(Agent[dict]):
            def __init__(self):
                super().__init__(name='a', tools=both)
        Mail()
    """,
        "realtime": "from agents.realtime import RealtimeAgent\nRealtimeAgent(name='a', tools=both)",
        "clone": "Agent(name='a').clone(name='b', tools=both)",
        "tools assigned": "a = Agent(name='a')\na.tools = both",
        "tools appended": "a = Agent(name='a', tools=[read_email])\na.tools.append(send_email)",
        "tools extended": "a = Agent(name='a')\na.tools.extend(both)",
        "tools added in place": "a = Agent(name='a', tools=[read_email])\na.tools += [send_email]",
        "borrowed tools": "a = Agent(name='a', tools=[read_email])\nAgent(name='b', tools=[*a.tools, send_email])",
        "a clone's list": "a = Agent(name='a', tools=[read_email])\na.clone(name='b').tools.append(send_email)",
        "namespace": "Agent(name='a', tools=tool_namespace(name='mail', description='Mail', tools=both))",
    },
)
def test_an_agent_holds_its_tools(source):
    assert found(scan(START, source), "IG001") == {"send_email": "high"}


def test_a_clone_inherits_what_it_does_not_override():
    result = scan(START, "a = Agent(name='a', tools=both)\na.clone(name='b')\na.clone(name='c', tools=[read_email])")
    assert {each.agent for each in result.findings} == {"a", "b"}


def test_a_local_module_named_agents_is_not_the_sdk():
    result = scan("from agents import Agent\nAgent(name='a')", files={"agents.py": "class Agent: ..."})
    assert not result.agents


@cases(
    "source, name",
    {
        "called decorator": ("@function_tool()\ndef t(): ...", "t"),
        "name_override": ("@function_tool(name_override='notify')\ndef t(): ...", "notify"),
        "from agents.tool": ("from agents.tool import function_tool as ft\n@ft\ndef t(): ...", "t"),
        "the alias tool": ("from agents.decorators import tool\n@tool(name_override='x')\ndef t(): ...", "x"),
        "plain call": ("t = function_tool(deliver)", "deliver"),
        "method": ("class M:\n    def post(self, text): ...\nt = function_tool(M().post)", "post"),
        "as_tool": ("t = Agent(name='b').as_tool('ask_b', 'Asks')", "ask_b"),
        "as_tool with no name": ("t = Agent(name='Fact Checker').as_tool(None, 'Checks')", "fact_checker"),
        "FunctionTool": ("t = FunctionTool('notify', 'Notifies', {}, deliver)", "notify"),
        "CustomTool": ("t = CustomTool(name='notify', description='Notifies', on_invoke_tool=deliver)", "notify"),
        "image generation": ("t = ImageGenerationTool(tool_config={})", "image_generation"),
        "tool search": ("t = ToolSearchTool()", "tool_search"),
        "programmatic calls": ("t = ProgrammaticToolCallingTool()", "programmatic_tool_calling"),
    },
)
def test_a_tool_has_the_name_that_the_model_sees(source, name):
    assert tools(scan(START, source, "Agent(name='a', tools=[t])"), "a") == {name}


def test_an_undecorated_function_cannot_be_called():
    source = "def run_shell(command): ...\nAgent(name='a', tools=[read_email, run_shell])"
    assert found(scan(START, source), "IG001") == {}


@cases(
    "listed, level",
    {
        "web search": ("WebSearchTool(), send_email", "high"),
        "file search": ("FileSearchTool(vector_store_ids=['uploads']), send_email", "high"),
        "image generation": ("ImageGenerationTool(tool_config={}), send_email", None),
        "code interpreter": ("read_email, CodeInterpreterTool(tool_config={'type': 'code_interpreter'})", "low"),
        "computer": ("ComputerTool(computer=desktop)", "high"),
        "shell": ("read_email, ShellTool(executor=execute)", "critical"),
        "shell alone": ("ShellTool(executor=execute)", None),
        "hosted shell": ("read_email, ShellTool(environment={'type': 'container_auto'})", "low"),
        "local shell": ("read_email, LocalShellTool(executor=execute)", "critical"),
        "patches": ("read_email, ApplyPatchTool(editor=Editor())", "medium"),
        "codex": ("codex_tool()", "critical"),
        "read-only codex": ("codex_tool(sandbox_mode='read-only')", None),
    },
)
def test_built_in_tools(listed, level):
    helpers = """
        import os, subprocess
        from agents.extensions.experimental.codex import codex_tool
        from screen import desktop

        def execute(request):
            return subprocess.run(request.data.action.commands[0], shell=True)

        class Editor:
            def create_file(self, operation):
                open(operation.path, 'w').write(operation.diff)

        class Remover(Editor):
            def delete_file(self, operation):
                os.remove(operation.path)
    """
    assert worst(scan(START, helpers, f"Agent(name='a', tools=[{listed}])"), "IG001") == level


@cases(
    "options, client, level",
    {
        "on the host": ("", "UnixLocalSandboxClient", "critical"),
        "in Docker": ("", "DockerSandboxClient", "medium"),
        "at a vendor": ("", "E2BSandboxClient", "medium"),
        "no capability that acts": ("capabilities=[Compaction()]", "UnixLocalSandboxClient", None),
    },
)
def test_a_sandbox_agent_is_as_dangerous_as_its_client(options, client, level):
    run = f"Runner.run_sync(a, 'Go', run_config=RunConfig(sandbox=SandboxRunConfig(client={client}())))"
    assert worst(scan(START, SANDBOX, f"a = SandboxAgent(name='a', {options})", run), "IG001") == level


@cases(
    "source, level",
    {
        "instructions": ("Agent(name='a', instructions=f'Help with {text}')", "medium"),
        "sixth by position": ("Agent('a', None, [], [], {}, text)", "medium"),
        "second by position": ("Agent('a', text)", None),
        "assigned later": ("a = Agent(name='a')\na.instructions = text", "medium"),
        "clone": ("Agent(name='a').clone(instructions=text)", "medium"),
        "callable with context": (
            """
        a = Agent(name='a', instructions=lambda ctx, agent: f"Help with {ctx.context['topic']}")
        Runner.run_sync(a, 'Go', context={'topic': text})
    """,
            "medium",
        ),
        "callable with another field": (
            """
        a = Agent(name='a', instructions=lambda ctx, agent: f"Be {ctx.context['tone']}")
        Runner.run_sync(a, 'Go', context={'topic': text, 'tone': 'brief'})
    """,
            None,
        ),
        "plain callable": ("Agent(name='a', instructions=lambda ctx, agent: 'Help')", None),
        "handoff prefix": ("Agent(name='a', instructions=prompt_with_handoff_instructions(text))", "medium"),
        "handoff prefix alone": ("Agent(name='a', instructions=f'{RECOMMENDED_PROMPT_PREFIX} Help')", None),
        "system item": ("Runner.run_sync(Agent(name='a'), [{'role': 'system', 'content': text}])", "medium"),
        "developer item": (
            "Runner.run_streamed(Agent(name='a'), input=[dict(role='developer', content=text)])",
            "medium",
        ),
        "user item": ("Runner.run_sync(Agent(name='a'), [{'role': 'user', 'content': text}])", None),
        "stored prompt": ("Agent(name='a', prompt={'id': 'pmpt_1'})", None),
        "input filter": (
            """
        from agents.run import ModelInputData
        def rewrite(data):
            return ModelInputData(input=data.model_data.input, instructions=text)
        Runner.run_sync(Agent(name='a'), 'Go', run_config=RunConfig(call_model_input_filter=rewrite))
    """,
            "medium",
        ),
        "base_instructions": ("SandboxAgent(name='a', base_instructions=text)", "medium"),
    },
)
def test_the_system_slot(source, level):
    prefix = "from agents.extensions.handoff_prompt import RECOMMENDED_PROMPT_PREFIX, prompt_with_handoff_instructions"
    assert worst(scan(START, SANDBOX, prefix, "text = input()", source), "IG002") == level
