"""What passes between two LangGraph agents, one with a source and one with a sink."""

from scanning import cases, found, scan, worst

START = """
    from deepagents import create_deep_agent
    from langchain.agents import create_agent
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    from langchain_tavily import TavilySearch
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import MessagesState, StateGraph
    from langgraph.types import Command, Send
    from langgraph_supervisor import create_supervisor
    from langgraph_swarm import create_handoff_tool, create_swarm

    @tool
    def send_email(to: str, body: str): ...

    llm, search, saver = ChatOpenAI(), TavilySearch(), InMemorySaver()
    reader = create_agent(llm, [search], name='reader')
    sender = create_agent(llm, [send_email], name='sender')

    def look(state):
        return {'notes': reader.invoke({'messages': [state['topic']]})['messages'][-1].content}

    def send(state):
        sender.invoke({'messages': [('user', state['notes'])]})

    graph = StateGraph(MessagesState)
"""


@cases(
    "link",
    {
        "agents as nodes": "graph.add_node('r', reader).add_node('s', sender).add_edge('r', 's')",
        "subgraph": """
        inner = StateGraph(MessagesState).add_node('s', sender).set_entry_point('s').compile()
        graph.add_node('r', reader).add_node('inner', inner).add_edge('r', 'inner')
    """,
        "a state key": "graph.add_node(look).add_node(send).add_edge('look', 'send')",
        "a sequence": "graph.add_sequence([look, send])",
        "a router": "graph.add_node(look).add_node(send).add_conditional_edges('look', lambda state: 'send')",
        "Command": """
        graph.add_node('look', lambda state: Command(goto='send', update=look(state))).add_node(send)
    """,
        "Send": """
        graph.add_node(look).add_node(send)
        graph.add_conditional_edges('look', lambda state: [Send('send', {'notes': n}) for n in state['notes']])
    """,
        "a node's own search": """
        graph.add_node('look', lambda state: {'notes': search.invoke(state['topic'])})
        graph.add_node(send).add_edge('look', 'send')
    """,
        "one thread": """
        config = {'configurable': {'thread_id': '1'}}
        create_agent(llm, [search], checkpointer=saver).invoke({'messages': ['Look']}, config)
        create_agent(llm, [send_email], checkpointer=saver).invoke({'messages': ['Send']}, config)
    """,
        "supervisor": "create_supervisor([reader, sender], model=llm).compile()",
        "swarm": """
        first = create_agent(llm, [search, create_handoff_tool(agent_name='sender')], name='first')
        create_swarm([first, sender], default_active_agent='first').compile()
    """,
        "subagent, up": "create_deep_agent(llm, [send_email], subagents=[{'name': 'r', 'tools': [search]}])",
        "subagent, down": "create_deep_agent(llm, [search], subagents=[{'name': 's', 'tools': [send_email]}])",
        "compiled subagent": "create_deep_agent(llm, [search], subagents=[{'name': 's', 'runnable': sender}])",
        "an agent in a tool": """
        @tool
        def delegate(task: str):
            return sender.invoke({'messages': [task]})
        create_agent(llm, [search, delegate])
    """,
        "plain code": "send(look({'topic': 'news'}))",
        "a stream": """
        for chunk in reader.stream({'messages': ['Look']}):
            sender.invoke({'messages': chunk['messages']})
    """,
    },
)
def test_a_link_carries_source_text(link):
    assert found(scan(START, link), "IG001") == {"send_email": "high"}


@cases(
    "link",
    {
        "no link": "look({'topic': 'news'})\nsend({'notes': 'Hello'})",
        "sink first": "graph.add_node('r', reader).add_node('s', sender).set_entry_point('s').add_edge('s', 'r')",
        "another state key": """
        graph.add_node(look).add_node('send', lambda state: send({'notes': state['topic']})).add_edge('look', 'send')
    """,
        "Send of clean data": """
        graph.add_node(look).add_node(send)
        graph.add_conditional_edges('look', lambda state: [Send('send', {'notes': 'Done'})])
    """,
        "two threads": """
        create_agent(llm, [search], checkpointer=saver).invoke({}, {'configurable': {'thread_id': '1'}})
        create_agent(llm, [send_email], checkpointer=saver).invoke({}, {'configurable': {'thread_id': '2'}})
    """,
        "two supervisors": "create_supervisor([reader], model=llm)\ncreate_supervisor([sender], model=llm)",
    },
)
def test_nothing_passes(link):
    assert worst(scan(START, link), "IG001") is None
