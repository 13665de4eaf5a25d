"""Code that is odd or huge neither stops a scan nor hides the agent beside it."""

from scanning import cases, found, scan

START = "from langchain.agents import create_agent\ndef read_email(): ...\ndef send_email(to): ...\nx = input()"
END = "create_agent('gpt', [read_email, send_email], system_prompt=x)\ncreate_agent('gpt', x)"


def lines(pattern, count):
    return "\n".join(pattern.format(n=n, next=n + 1, pad=" " * n) for n in range(count))


@cases(
    "source",
    {
        "a long sum": "x = " + " + ".join(["x"] * 900),
        "a long chain of calls": "x = x" + ".strip()" * 400,
        "a long elif": "if x: pass\n" + lines("elif x == {n}: x = 'a{n}'", 400),
        "many early returns": "def f(y):\n    z = []\n" + lines("    if y == {n}: return z\n    z.append(y)", 1000),
        "many variables and branches": "def f():\n" + lines("    v{n} = 1\n    if x: v{n} = 2", 1000),
        "a huge list": "x = [" + "x, 1, " * 20_000 + "]",
        "a huge dict": "x = {" + lines("{n}: x,", 10_000) + "}[x]",
        "a huge number": "x = f'{0x" + "f" * 5000 + "}'",
        "a string that doubles": lines("x = x + 'a' + x", 200),
        "a list that doubles": "x = [x]\n" + lines("x = x + x", 200),
        "a list of itself, twice": lines("x = [x, x]", 200),
        "a dict of itself, twice": lines("x = {{'a': x, 'b': x}}", 200),
        "a test of itself": lines("x = x == 1 or x or x or x or x or not x\nif x: pass", 60),
        "a list that holds itself": "x = [x]\nx.append(x)\nx.extend(x)\nx = ''.join(x) if x in x else x",
        "a dict that holds itself": "x = {}\nx['role'] = x\nx[x] = x\nx.update(x)",
        "nested loops": lines("{pad}for v{n} in [1, 2, 3, 4, 5, 6, 7, 8]:", 18) + " x = x + 'a'",
        "nested comprehensions": "x = [x " + lines("for v{n} in 'a b c d e f g h'.split()", 18) + "]",
        "a tree of calls": lines("def f{n}(y): return f{next}(y) + f{next}(y)", 35) + "\nx = f0(x)",
        "a deep chain of calls": lines("def f{n}(y): return f{next}(y)", 300) + "\nx = f0(x)",
        "a deep chain of classes": "class C0: pass\n" + lines("class C{next}(C{n}):\n    def f{n}(s): return x", 200),
        "a class that calls itself": "class A: pass\nA.__call__ = A()\nx = A()()",
        "a function applied to itself": "x = (lambda f: f(f))(lambda f: f(f))",
        "an object that wraps itself": "import lib\n@lib.wrap\ndef x(): return x()\nx = x(x)(x)",
        "a property that reads itself": "class A:\n    @property\n    def p(s): return s.p\nx = A().p",
        "an iterator of itself": "class A:\n    def __iter__(s): return s\nx = list(A())",
    },
)
def test_the_agent_beside_it_is_still_judged(source):
    assert found(scan(START, source, END), "IG001") == {"send_email": "high"}


@cases(
    "source",
    {
        "mutual": "def f(y): return g(y)\ndef g(y): return f(y)\nf(x)",
        "through new objects": "class Node:\n    def __init__(s, y):\n        s.l, s.r = Node(y.l), Node(y.r)\nNode(x)",
        "through new closures": "def make():\n    return lambda: make()()\nmake()()",
    },
)
def test_recursion_spends_no_budget(source):
    assert scan(START, source, "create_agent('gpt', [read_email])").clean


def test_a_spent_budget_is_reported():
    calls = lines("def f{n}(): return f{next}()", 100) + "\ndef f100(): return [send_email]"
    result = scan(START, calls, "create_agent('gpt', [read_email, *f0()])")
    assert "budget" in {each.kind for each in result.diagnostics}


@cases("count", {"dozens": 60, "hundreds": 500})
def test_a_sink_among_many_tools_is_found_or_the_list_is_reported(count):
    many = lines("def t{n}(): ...", count) + "\nALL = [read_email, send_email,\n" + lines("t{n},", count) + "]"
    result = scan(START, many, "create_agent('gpt', [each for each in ALL])")
    assert found(result, "IG001") or result.agents[0].unresolved


def test_a_long_ring_of_imports():
    ring = {f"m{n}.py": f"from m{(n + 1) % 300} import *" for n in range(300)}
    assert found(scan("from m0 import *", START, END, files=ring), "IG001") == {"send_email": "high"}
