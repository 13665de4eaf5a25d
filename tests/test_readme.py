"""The README shows what the product prints today."""

import re
import runpy
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_report_and_the_map_are_current() -> None:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    emptied, blocks = re.subn(r"(readme\.py -->\n```\w+\n).*?(```)", r"\1\2", readme, flags=re.DOTALL)
    refreshed = runpy.run_path(str(ROOT / "scripts/readme.py"))["refreshed"]
    assert blocks == 2
    assert refreshed(emptied) == readme, "run: python scripts/readme.py"
