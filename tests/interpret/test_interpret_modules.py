"""Values cross imports and notebook cells."""

from scanning import cases, found, scan

TOOLS = "def read_email(): ...\ndef send_email(to): ...\nALL = [read_email, send_email]"
FACTORY = "from langchain.agents import create_agent"


@cases(
    "imports, files",
    {
        "by name": ("from kit import ALL", {"kit.py": TOOLS}),
        "star": ("from kit import *", {"kit.py": TOOLS}),
        "dotted": ("import pkg.kit\nALL = pkg.kit.ALL", {"pkg/kit.py": TOOLS}),
        "re-export": ("from pkg import ALL", {"pkg/__init__.py": "from .kit import ALL", "pkg/kit.py": TOOLS}),
        "src layout": ("from pkg import kit\nALL = kit.ALL", {"src/pkg/kit.py": TOOLS}),
        "a name that is no identifier": (
            "import importlib\nALL = importlib.import_module('1-kit').ALL",
            {"1-kit.py": TOOLS},
        ),
        "importlib": ("import importlib\nALL = importlib.import_module('kit').ALL", {"kit.py": TOOLS}),
        "optional": ("try:\n    from kit import ALL\nexcept ImportError:\n    ALL = []", {"kit.py": TOOLS}),
        "a cycle": ("from kit import ALL", {"kit.py": f"import app\n{TOOLS}"}),
        "a cycle of stars": (
            "from one import *",
            {"one.py": "from two import *", "two.py": f"from one import *\n{TOOLS}"},
        ),
        "a registry": (
            "from kit import ALL\nimport plugin",
            {
                "kit.py": "ALL = []",
                "plugin.py": f"import kit\n{TOOLS}\nkit.ALL.extend(ALL)",
            },
        ),
    },
)
def test_tools_arrive_through_an_import(imports, files):
    result = scan(FACTORY, imports, "create_agent('gpt', ALL)", files=files)
    assert found(result, "IG001") == {"send_email": "high"}


def test_each_cell_sees_the_names_of_its_time():
    build = "create_agent('gpt', ALL)"
    result = scan(files={"lab.ipynb": [FACTORY, TOOLS, build, "ALL = [read_email]", build]})
    assert [each.location.cell for each in result.findings] == [2]


def test_each_use_of_a_factory_is_judged_by_itself():
    uses = "def make(tool): return create_agent('gpt', [tool])\nmake(read_email)\nmake(send_email)"
    assert scan(FACTORY, TOOLS, uses).clean
