"""Each snippet builds a list `held` of the tools a, b and c. Python itself says what is in it."""

from scanning import cases, code, scan, tools

START = """
    import contextlib, copy, dataclasses, enum, functools, itertools, typing
    from dataclasses import dataclass, field
    def a(): ...
    def b(): ...
    def c(): ...
"""
END = "from langchain.agents import create_agent\ncreate_agent('gpt', held)"


def really_held(source):
    names = {"__name__": __name__}
    exec(code(START, source), names)
    return {each.__name__ for each in names["held"]}


@cases(
    "source",
    {
        "sum of lists": "held = [a] + [b]",
        "sum()": "held = sum([[a], [b]], [])",
        "chain": "held = list(itertools.chain([a], (b,)))",
        "an alias is shared": "held = [a]\nother = held\nother += [b]",
        "a copy is not": "held = [a]\nother = held[:]\nother.append(b)",
        "nor is a tuple": "held = (a,)\nother = held\nother += (b,)",
        "rebinding": "held = [a]\nheld = [b]",
        "remove": "held = [a, b]\nheld.remove(a)",
        "clear": "held = [a]\nheld.clear()\nheld.append(b)",
        "insert": "x = [a]\nx.insert(0, b)\nheld = [x[0]]",
        "pop": "x = [a, b]\nx.pop(0)\nheld = [x[0]]",
        "del": "x = {'a': a, 'b': b}\ndel x['a']\nheld = list(x.values())",
        "del from a list": "held = [a, b]\ndel held[0]",
        "reversed": "held = [list(reversed([a, b]))[0]]",
        "slice": "held = [a, b, c][1:]",
        "unpacking": "x, (y, z) = a, (b, c)\nheld = [x, z]",
        "starred target": "x, *held = a, b, c",
        "dict union": "held = list(({'x': a} | {'x': b, 'y': c}).values())",
        "comprehension": "held = [t for k, t in {'x': a, 'y': b}.items() if k != 'x']",
        "nested comprehension": "held = [t for group in ([a], [b]) for t in group]",
        "zip": "held = [t for t, on in zip([a, b], [False, True]) if on]",
        "constant condition": "DEBUG = False\nheld = [a] if DEBUG else [b]",
        "or": "held = None or [a]",
        "match": "match 'x':\n    case 'y': held = [a]\n    case 'x' | 'z': held = [b]\n    case _: held = [c]",
        "break": "held = []\nfor t in (a, b):\n    held.append(t)\n    break\nelse:\n    held.append(c)",
        "finally": "held = []\ntry:\n    held.append(a)\nfinally:\n    held.append(b)",
        "defaults": "def f(x, y=b, *, z=c): return [x, z]\nheld = f(a)",
        "star arguments": "def f(*xs, **ks): return [*xs, ks['k']]\nheld = f(*[a], **{'k': b, 'j': c})",
        "closure": "def f(x): return lambda: [x]\ng, h = f(a), f(b)\nheld = g()",
        "partial": "held = functools.partial(lambda x, y: [y], a)(b)",
        "generator": "def f():\n    yield a\n    yield from [b]\nheld = list(f())",
        "context manager": "@contextlib.contextmanager\ndef f():\n    yield [a]\nwith f() as held: pass",
        "registering decorator": "held = []\ndef add(f):\n    held.append(f)\n    return f\n@add\ndef d(): ...",
        "wraps": "@functools.wraps(a)\ndef inner(): ...\nheld = [inner]",
        "cache": "@functools.lru_cache(maxsize=1)\ndef f(): return [a]\nheld = f()",
        "super": "class A:\n def f(s): return [a]\nclass B(A):\n def f(s): return super().f() + [b]\nheld = B().f()",
        "super in a class method": """
        class A:
            @classmethod
            def f(cls): return [a]
        class B(A):
            @classmethod
            def f(cls): return [*super().f(), b]
        held = B.f()
    """,
        "diamond": "class A: x = [a]\nclass B(A): pass\nclass C(A): x = [c]\nclass D(B, C): pass\nheld = D.x",
        "two instances": "class A:\n    def __init__(s, x): s.x = x\np, q = A([a]), A([b])\nheld = p.x",
        "property": "class A:\n    @property\n    def x(s): return [a]\nheld = A().x",
        "dataclass": "@dataclass\nclass A:\n    x: list = field(default_factory=lambda: [a])\nheld = A().x",
        "replace": "@dataclasses.dataclass\nclass A:\n    x: list\nheld = dataclasses.replace(A([a]), x=[b]).x",
        "named tuple": "class A(typing.NamedTuple):\n    x: list\n    y: list\n_, held = A([a], y=[b])",
        "__iter__": "class A:\n    def __iter__(s): return iter([a, b])\nheld = [t for t in A()]",
        "enum": "class E(enum.Enum):\n    X = 'x'\n    Y = 'y'\nheld = {E.X: [a], E.Y: [b]}[E.Y]",
        "getattr": "class A: web = [a]\nheld = getattr(A, 'WEB'.lower())",
    },
)
def test_the_tools_are_exactly_those_that_python_gives(source):
    result = scan(START, source, END)
    assert tools(result) == really_held(source)
    assert not result.diagnostics


@cases(
    "source",
    {
        "isinstance": "x = [a]\nheld = [b] if isinstance(x, tuple) else x",
        "sorted": "held = sorted([b, a], key=lambda t: t.__name__)[:1]",
        "sort": "x = [b, a]\nx.sort(key=lambda t: t.__name__)\nheld = [x[0]]",
        "reverse": "x = [a, b]\nx.reverse()\nheld = [x[0]]",
        "an empty object is false": "class A:\n    def __len__(s): return 0\nheld = [a] if A() else [b]",
        "so is an empty subclass of list": "class A(list): pass\nheld = [a] if A() else [b]",
        "suppress": "def f():\n with contextlib.suppress(KeyError): return {}[0]\n return [a]\nheld = f()",
        "except": "try:\n    held = [a]\n    int('x')\nexcept ValueError:\n    held = [b]",
        "a flag that a loop sets": "held, on = [], False\nfor _ in range(2):\n    if on: held.append(a)\n    on = True",
        "a counter": "held, n = [], 0\nwhile n < 3:\n    if n == 2: held.append(a)\n    n += 1",
        "global": "held = [a]\ndef f():\n    global held\n    held = [b]\nf()",
        "nonlocal": "def f():\n x = [a]\n def g():\n  nonlocal x\n  x = [b]\n g()\n return x\nheld = f()",
        "a key that was removed": "x = {'k': 1}\nif len(x): del x['k']\nheld = [a] if x.get('k') else [b]",
        "a long loop": "held = []\nfor t in [a] * 50 + [b]:\n    held.append(t)",
        "a long registry": "x = {"
        + "".join(f"{n}: lambda: 0, " for n in range(40))
        + "'k': a}\nheld = list(x.values())[40:]",
    },
)
def test_no_tool_is_missed(source):
    assert tools(scan(START, source, END)) >= really_held(source)
