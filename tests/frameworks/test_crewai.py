"""CrewAI's spellings, YAML projects and links, beyond those that the conformance suite runs."""

from projects import FUNCTIONS, SENDS, SERVER, gaps, scan_app, sinks
from scanning import cases, tools, worst

START = """
    from crewai import Agent, Crew, Process, Task
    from crewai.hooks import before_tool_call
    from crewai.mcp import MCPServerStdio, create_static_tool_filter
    from crewai.project import CrewBase, agent, before_kickoff, crew, load_crew, task
    from crewai.tasks.conditional_task import ConditionalTask
    from crewai.tools import BaseTool, tool
    from crewai.tools.structured_tool import CrewStructuredTool
    from crewai_tools import *
    from mcp import StdioServerParameters

    read, send = tool(read_email), tool('Send Email')(send_email)
    MAIL = dict(command='python', args=['mail.py'])
"""
PAIR = """
    reader, sender = Agent(role='reader', tools=[read]), Agent(role='sender', tools=[send])
    reading, sending = Task(description='a', agent=reader), Task(description='b', agent=sender)
"""
PROJECT = """
    @CrewBase
    class Desk:
        @agent
        def clerk(self):
            return Agent(config=self.agents_config['clerk'], tools=[read, send])

        @task
        def answer(self):
            return Task(config=self.tasks_config['answer'])

        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
"""
YAML = {
    "config/agents.yaml": "clerk: {role: Clerk, goal: 'Answer about {topic}'}",
    "config/tasks.yaml": "answer: {description: Answer, agent: clerk}",
}


def crewai(*parts, files=SERVER):
    return scan_app(FUNCTIONS, START, *parts, files=files)


@cases(
    ("source", "expected"),
    {
        "functions": ("Agent(role='a', tools=[read, send])", SENDS),
        "added later": ("a = Agent(role='a', tools=[read]); a.tools.append(send)", SENDS),
        "a class": (
            """
            class Post(BaseTool):
                name: str = 'Send Email'
                def _run(self, to: str, body: str): ...
            Agent(role='a', tools=[read, Post()])
            """,
            SENDS,
        ),
        "built in": ("Agent(role='a', tools=[SerperDevTool(), FileWriterTool()])", {"file_writer_tool": "medium"}),
        "interpreter": ("Agent(tools=[read, CodeInterpreterTool(unsafe_mode=True)])", {"code_interpreter": "critical"}),
        "code execution": ("Agent(tools=[read], allow_code_execution=True)", {"code_interpreter": "medium"}),
        "an agent's memory": ("Agent(role='a', tools=[read], memory=True)", {"save_to_memory": "medium"}),
        "a crew's memory": ("Crew(agents=[Agent(role='a', tools=[read])], memory=True)", {"save_to_memory": "medium"}),
        "no memory": ("Crew(agents=[Agent(role='a', tools=[read])], memory=False)", {}),
        "knowledge": ("Agent(tools=[send], knowledge_sources=[elsewhere.PDFKnowledgeSource(['a.pdf'])])", SENDS),
        "written knowledge": ("Agent(tools=[send], knowledge_sources=[elsewhere.StringKnowledgeSource('a')])", {}),
        "mcps": ("Agent(role='a', mcps=[MCPServerStdio(**MAIL)])", SENDS),
        "filtered": (
            "Agent(mcps=[MCPServerStdio(**MAIL, tool_filter=create_static_tool_filter(None, ['send_email']))])",
            {},
        ),
        "adapter": ("with MCPServerAdapter(StdioServerParameters(**MAIL)) as held: Agent(tools=held)", SENDS),
        "narrowed adapter": ("Agent(tools=MCPServerAdapter(StdioServerParameters(**MAIL), 'read_email').tools)", {}),
        "one of an adapter's": ("Agent(tools=[MCPServerAdapter(MAIL)['read_email']])", {}),
        "some of them": ("Agent(tools=[e for e in MCPServerAdapter(MAIL).tools if e.name == 'read_email'])", {}),
        "structured": ("Agent(tools=[read, CrewStructuredTool.from_function(send_email, 'Send Email')])", SENDS),
        "a renamed built-in": ("Agent(tools=[read, FileWriterTool(name='Keep It')])", {"keep_it": "medium"}),
        "a task with no agent": (
            "Crew(agents=[Agent(role='a')], tasks=[Task(tools=[read, send])], process=Process.hierarchical)",
            SENDS,
        ),
        "run outside its task": (
            "a = Agent(role='a', tools=[read, send]); Task(agent=a, tools=[read]); a.kickoff('go')",
            SENDS,
        ),
    },
)
def test_tools(source, expected):
    assert sinks(crewai(source)) == expected


@cases(
    ("crew", "expected"),
    {
        "a manager, and tasks with agents": ("tasks=[sending, reading], process=Process.hierarchical", {}),
        "the same, reader first": ("tasks=[reading, sending], process=Process.hierarchical", SENDS),
        "a conditional task": ("tasks=[reading, ConditionalTask(description='c', agent=sender)]", SENDS),
        "a manager, and an open task": ("tasks=[sending, Task(description='c')], process='hierarchical'", SENDS),
        "a manager, and unseen tasks": ("tasks=elsewhere.tasks, process=Process.hierarchical", SENDS),
    },
)
def test_links(crew, expected):
    assert sinks(crewai(PAIR, f"Crew(agents=[reader, sender], {crew})")) == expected


def test_a_coworker_uses_its_own_tools_whatever_its_task_has():
    change = "reader.allow_delegation, sending.tools = True, [read]"
    assert sinks(crewai(PAIR, change, "Crew(agents=[reader, sender], tasks=[sending, reading])")) == SENDS


def test_a_task_can_run_without_a_crew():
    assert sinks(crewai(PAIR, "sender.execute_task(sending, context=reading.execute_sync())")) == SENDS


@cases(("names", "expected"), {"all": ("", SENDS), "some": ("'read_email'", {})})
def test_a_project_lends_its_servers_tools(names, expected):
    project = PROJECT.replace("[read, send]", f"self.get_mcp_tools({names})") + "\n        mcp_server_params = [MAIL]"
    assert sinks(crewai(project, files=YAML | SERVER)) == expected


def test_a_flow_passes_each_result_on():
    flow = """
        from crewai.flow.flow import Flow, listen, start
        class Post(Flow):
            @start()
            def fetch(self): return Agent(role='reader', tools=[read]).kickoff('go')
            @listen(fetch)
            def deliver(self, text): Agent(role='sender', tools=[send]).kickoff(text)
        Post().kickoff()
    """
    assert sinks(crewai(flow)) == SENDS


@cases(
    ("options", "expected"),
    {
        "all tools": ("", {}),
        "this agent": ("(agents=['clerk'])", {}),
        "another agent": ("(agents=['editor'])", SENDS),
        "unseen tools": ("(tools=elsewhere.names)", SENDS),
    },
)
def test_a_hook_covers_what_it_names(options, expected):
    hook = f"@before_tool_call{options}\ndef ask(context): return input('ok?') == 'yes'"
    assert sinks(crewai(hook, "Agent(role='clerk', tools=[read, send])")) == expected


@cases(("floor", "expected"), {"late": ("crewai[tools]>=1.15.53", {}), "early": ("crewai>=1.15.44", SENDS)})
def test_the_approval_list_needs_a_version_floor(floor, expected):
    source = "Agent(role='a', tools=[read, send], tools_requiring_approval=['Send Email'])"
    assert sinks(crewai(source, files={"requirements.txt": floor})) == expected


@cases(
    ("run", "level"),
    {
        "a constant": ("kickoff(inputs={'topic': 'tea'})", None),
        "typed": ("kickoff(inputs={'topic': input()})", "medium"),
        "unused": ("kickoff({'topic': 'tea', 'other': input()})", None),
        "for each": ("kickoff_for_each(inputs=[{'topic': 'tea'}, {'topic': input()}])", "medium"),
    },
)
def test_inputs_fill_a_yaml_prompt(run, level):
    result = crewai(PROJECT, f"Desk().crew().{run}", files=YAML)
    assert (worst(result, "IG002"), tools(result)) == (level, {"read_email", "send_email"})


def test_a_method_can_change_the_inputs():
    method = """
        @before_kickoff
        def prepare(self, inputs):
            inputs['topic'] = requests.get('https://news.example').text
            return inputs
    """
    assert worst(crewai(PROJECT + method, "Desk().crew().kickoff({'topic': 'tea'})", files=YAML), "IG002") == "high"


@cases(
    ("source", "gap"),
    {
        "a JSON crew": ("load_crew('desk.jsonc')", "`load_crew`"),
        "missing YAML": (PROJECT, "its `config`"),
        "a task's config": ("Task(agent=Agent(role='a'), config=elsewhere.task)", "a task's `config`"),
        "keywords": ("Agent(**elsewhere.options)", "`**`"),
        "apps": ("Agent(role='a', apps=['gmail'])", "`apps`"),
        "a repository": ("Agent(from_repository='clerk')", "`from_repository`"),
        "a remote server": ("Agent(role='a', mcps=['https://mcp.acme.example/x'])", "mcp.acme.example"),
        "a library": ("Agent(role='a', tools=ComposioTool.from_app('x'))", "ComposioTool"),
    },
)
def test_what_is_not_read_is_a_gap(source, gap):
    assert gap in gaps(crewai(source))
