"""A callback that builds its own agent again should be followed once, with no budget diagnostic."""

from scanning import cases, scan


@cases(
    "source",
    {
        "a node that rebuilds its graph": """
            from langchain_openai import ChatOpenAI
            from langgraph.graph import StateGraph
            def solve(state):
                ChatOpenAI().invoke(state['task'])
                return build().invoke(state)
            def build():
                return StateGraph(dict).add_node(solve).set_entry_point('solve').compile()
            build()
        """,
        "a tool that spawns an agent with that tool": """
            from agents import Agent, Runner, function_tool
            def build():
                @function_tool
                def spawn(task: str):
                    return Runner.run_sync(build(), task).final_output
                return Agent(name='a', tools=[spawn])
            build()
        """,
        "instructions that build the agent": """
            from agents import Agent
            def prompt(ctx, agent):
                return Agent(name='a', instructions=prompt).name
            Agent(name='a', instructions=prompt)
        """,
    },
)
def test_self_building_code_ends(source):
    result = scan(source)
    assert result.agents
    assert not result.diagnostics


def test_a_graph_that_is_built_again_on_the_same_field():
    result = scan("""
        from langchain_openai import ChatOpenAI
        from langgraph.graph import StateGraph
        class Builder:
            def think(self, state):
                self.build()
                return ChatOpenAI().invoke(state['task'])
            def build(self):
                self.graph = StateGraph(dict)
                self.graph.add_node('think', self.think)
                return self.graph.compile()
    """)
    assert result.clean


def test_a_cached_function_is_no_model_whatever_its_name():
    result = scan("""
        from functools import lru_cache
        from langchain.agents import create_agent
        @lru_cache
        def load_llm_prompt(name):
            return 'Be brief.'
        create_agent('model', system_prompt=load_llm_prompt('main'))
    """)
    assert result.clean
