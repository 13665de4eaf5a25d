"""Which of LangChain's message forms fill the system slot."""

from scanning import cases, scan, worst

START = """
    from deepagents import create_deep_agent
    from langchain.agents import create_agent, initialize_agent
    from langchain.agents.middleware import dynamic_prompt, wrap_model_call
    from langchain.prompts import ChatPromptTemplate, PromptTemplate, SystemMessagePromptTemplate
    from langchain_core.messages import HumanMessage, SystemMessage
    from langchain_openai import ChatOpenAI
    from langgraph.graph import StateGraph
    from langgraph.prebuilt import create_react_agent
    import langchain.messages, langchain.schema

    llm = ChatOpenAI()
    text = input()
"""
GRAPH = """
    def chat(state):
        goal = state['goal']
        return {{'messages': [{call}]}}
    graph = StateGraph(dict).add_node(chat).set_entry_point('chat').compile()
    graph.invoke({{'goal': text, 'tone': 'brief'}})
"""


@cases(
    "call, level",
    {
        "SystemMessage": ("llm.invoke([SystemMessage(content=f'Goal: {goal}')])", "medium"),
        "from langchain.messages": ("llm.invoke([langchain.messages.SystemMessage(goal)])", "medium"),
        "from langchain.schema": ("llm.invoke([langchain.schema.SystemMessage(goal)] + state['messages'])", "medium"),
        "a key with a constant": ("llm.invoke([SystemMessage(state['tone']), HumanMessage(goal)])", None),
        "system dict": ("llm.invoke([{'role': 'system', 'content': goal}])", "medium"),
        "developer dict": ("llm.invoke([{'role': 'developer', 'content': goal}])", "medium"),
        "user dict": ("llm.invoke([{'role': 'user', 'content': goal}])", None),
        "system pair": ("llm.invoke([('system', goal)])", "medium"),
        "developer pair": ("llm.invoke([('developer', goal)])", "medium"),
        "a bare string": ("llm.invoke(goal)", None),
        "template": ("(ChatPromptTemplate.from_messages([('system', '{g}')]) | llm).invoke({'g': goal})", "medium"),
        "template, human": (
            "(ChatPromptTemplate([('system', 'Hi'), ('human', '{g}')]) | llm).invoke({'g': goal})",
            None,
        ),
        "template, formatted": (
            "llm.invoke(ChatPromptTemplate([('system', '{g}')]).format_messages(g=goal))",
            "medium",
        ),
        "template, partial": ("(ChatPromptTemplate([('system', '{g}')]).partial(g=goal) | llm).invoke({})", "medium"),
        "template, whole state": ("(ChatPromptTemplate([('system', '{goal}')]) | llm).invoke(state)", "medium"),
        "message template": (
            "(ChatPromptTemplate([SystemMessagePromptTemplate.from_template('{g}')]) | llm).invoke({'g': goal})",
            "medium",
        ),
        "from_template": ("(ChatPromptTemplate.from_template('{g}') | llm).invoke({'g': goal})", None),
        "PromptTemplate": ("(PromptTemplate.from_template('{g}') | llm).invoke({'g': goal})", None),
    },
)
def test_a_node_fills_the_system_slot(call, level):
    assert worst(scan(START, GRAPH.format(call=call)), "IG002") == level


@cases(
    "source, level",
    {
        "system_prompt": ("create_agent(llm, system_prompt=text)", "medium"),
        "system_prompt as a message": ("create_agent(llm, system_prompt=SystemMessage(text))", "medium"),
        "prompt": ("create_react_agent(llm, [], prompt=text)", "medium"),
        "state_modifier": ("create_react_agent(llm, [], state_modifier=text)", "medium"),
        "messages_modifier": ("create_react_agent(llm, [], messages_modifier=SystemMessage(text))", "medium"),
        "braces stay literal": ("create_react_agent(llm, [], prompt='{goal}').invoke({'goal': text})", None),
        "callable with a message": (
            "create_react_agent(llm, [], prompt=lambda state: [SystemMessage(text)])",
            "medium",
        ),
        "callable with a string": ("create_react_agent(llm, [], prompt=lambda state: text)", None),
        "system message at invoke": ("create_agent(llm).invoke({'messages': [('system', text)]})", "medium"),
        "user message at invoke": ("create_agent(llm).invoke({'messages': [('user', text)]})", None),
        "dynamic_prompt": (
            """
        @dynamic_prompt
        def prompt(request):
            return f"Help {request.runtime.context['name']}"
        create_agent(llm, middleware=[prompt]).invoke({'messages': []}, context={'name': text})
    """,
            "medium",
        ),
        "override": (
            """
        @wrap_model_call
        def steer(request, handler):
            return handler(request.override(system_message=SystemMessage(text)))
        create_agent(llm, middleware=[steer])
    """,
            "medium",
        ),
        "subagent": ("create_deep_agent(llm, subagents=[{'name': 'b', 'system_prompt': text}])", "medium"),
        "zero-shot prefix": (
            "initialize_agent([], llm, 'zero-shot-react-description', agent_kwargs={'prefix': text})",
            None,
        ),
    },
)
def test_a_factory_fills_the_system_slot(source, level):
    assert worst(scan(START, source), "IG002") == level
