"""Properties of the interpreter, on generated programs."""

from textwrap import indent

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scanning import scan

from agentic_guard.interpret.stdlib import MODELS

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=[*HealthCheck])

IMPORTS = f"""
    import {", ".join(sorted({name.partition(".")[0] for name in MODELS}))}
    from agents import Agent, Runner, function_tool, handoff
    from langchain.agents import create_agent
    from langgraph.graph import StateGraph
"""
ATOMS = [
    "x",
    "y",
    "f",
    "C",
    "x()",
    "C()",
    "None",
    "0",
    "-1",
    "''",
    "'a'",
    "'{}{a.b}'",
    "b'a'",
    "...",
    "[]",
    "{}",
    "()",
    "input()",
    "unbound",
]
METHODS = (
    "append extend insert pop remove clear get update items setdefault format format_map join split replace invoke"
)
CALLEES = [*MODELS, "f", "C", "x", "super().f", *(f"x.{name}" for name in METHODS.split())]
FRAMEWORK = [
    "Agent(name=$, instructions=$, tools=$, handoffs=$, mcp_servers=$)",
    "Runner.run($, $, context=$)",
    "function_tool($, needs_approval=$)",
    "create_agent($, $, system_prompt=$, middleware=$).invoke($)",
    "StateGraph($).add_node($, lambda x: x).add_edge($, $).compile(interrupt_before=$)",
]
EXPRESSIONS = [
    *("[$, *$]", "($, $)", "{$: $, **$}", "$[$]", "$[$:$]", "$.a", "$ + $", "$ % $", "$ | $", "$ * $", "$ / $"),
    *("$ and $", "$ or $", "not $", "-$", "$ in $", "$ < $ == $", "$ if $ else $", "lambda x=$: $", "$($)"),
    *("[$ for x in $ if $]", "{$: $ for x, y in $}", "(y := $)", "(yield $)", "await $", "f'{x}{y:{x}}'"),
]
STATEMENTS = [
    *("x = $", "y = $", "x += $", "x, *y = $", "x.a = $", "x[$] = $", "del x[$]", "$", "return $", "raise $"),
    *("assert $", "break", "continue", "global x", "nonlocal y", "a: $ = $", "from app import x", "from . import *"),
]
BLOCKS = [
    *("if $:\n#\nelse:\n#", "for x in $:\n#\nelse:\n#", "while $:\n#", "with $ as y:\n#", "class C($):\n#"),
    *("def f(x, y=$, *a, **k):\n#", "@$\nasync def f(x: $):\n#", "class C:\n def __init__(x, y):\n  x.a = $"),
    "try:\n#\nexcept $ as y:\n#\nfinally:\n#",
    "match $:\n case [x, *y] | {'a': x, **y}:\n#\n case C(a=1) if $:\n#",
]


def expression(random, depth):
    if not depth or random.random() < 0.3:
        return f"({random.choice(ATOMS)})"
    arguments = random.choice(["", "$", "$", "$, $", "$, $", "$, $, $", "*$", "$, **$", "target=$, default=$"])
    shape = random.choice([random.choice(EXPRESSIONS), f"{random.choice(CALLEES)}({arguments})"])
    return f"({fill(random, random.choice(FRAMEWORK) if random.random() < 0.1 else shape, depth - 1)})"


def fill(random, shape, depth):
    first, *rest = shape.split("$")
    return first + "".join(expression(random, depth) + each for each in rest)


def block(random, depth):
    statements = []
    for _ in range(random.randint(1, 2 + 2 * depth)):
        shape = random.choice(BLOCKS if depth and random.random() < 0.4 else STATEMENTS)
        first, *rest = fill(random, shape, 2).split("#")
        statements.append(first + "".join(indent(block(random, depth - 1), "  ") + each for each in rest))
    return "\n".join(statements)


@SEEDED
@given(st.randoms(use_true_random=True))
def test_any_program_ends_and_raises_nothing(random):
    result = scan(IMPORTS, "Agent(name='first')", block(random, 2), fill(random, random.choice(FRAMEWORK), 1))
    assert "first" in {each.name for each in result.agents}
    assert {each.kind for each in result.diagnostics} <= {"tools", "budget", "framework"}


# Each defines a function NAME that gives back its argument.
DETOURS = [
    "def NAME(VAR): return VAR",
    "NAME = lambda VAR: [VAR][0]",
    "def NAME(*VAR): return {'key': VAR[0]}.get('key')",
    "def NAME(VAR):\n    def inner(): return VAR\n    return inner()",
    "def NAME(VAR):\n    try:\n        return VAR\n    finally:\n        print('done')",
    "def NAME(VAR):\n    for each in [VAR]:\n        found = each\n    return found",
    "class NAME_Box:\n    def __init__(self, VAR): self.VAR = VAR\ndef NAME(VAR): return NAME_Box(VAR).VAR",
    "class NAME_Kit:\n    @staticmethod\n    def same(VAR): return VAR\nNAME = NAME_Kit.same",
    "import functools\nNAME = functools.partial(lambda _, VAR: VAR, 0)",
]
PLACES = [
    "CALL",
    "def main():\n    CALL",
    "class App:\n    async def run(self):\n        CALL",
    "if input():\n    CALL",
]
TOOLS = ["read_email", "send_email", "run_shell", "get_time"]
names = st.from_regex(r"[a-z]{1,6}_[0-9]", fullmatch=True)
detours = st.lists(
    st.tuples(st.sampled_from(DETOURS), names, names, st.booleans()), max_size=4, unique_by=lambda d: d[1]
)


def verdicts(result):
    assert not result.diagnostics
    return {(each.rule_id, each.severity, each.subject) for each in result.findings}


@SEEDED
@given(
    held=st.lists(st.sampled_from(TOOLS), unique=True),
    prompt=st.sampled_from(["'Help'", "f'Help {input()}'"]),
    detours=detours,
    place=st.sampled_from(PLACES),
    alias=names,
)
def test_renaming_and_moving_code_changes_no_verdict(held, prompt, detours, place, alias):
    stubs = "\n".join(["from agents import function_tool", *(f"@function_tool\ndef {each}(x): ..." for each in TOOLS)])
    listed = f"[{', '.join(held)}]"
    plain = scan("from agents import Agent", stubs, f"Agent(name='a', tools={listed}, instructions={prompt})")

    files, parts = {"kit/stubs.py": stubs}, [f"from agents import Agent as A{alias}", "from kit.stubs import *"]
    for shape, name, variable, is_moved in detours:
        definition = shape.replace("NAME", f"_{name}").replace("VAR", variable)
        if is_moved:
            files[f"kit/{name}.py"] = definition
        parts.append(f"from kit.{name} import _{name}" if is_moved else definition)
        listed, prompt = f"_{name}({listed})", f"_{name}({prompt})"
    call = place.replace("CALL", f"A{alias}(name='a', tools={listed}, instructions={prompt})")
    assert verdicts(scan(*parts, call, files=files)) == verdicts(plain)
