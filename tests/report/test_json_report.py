import json
from collections.abc import Callable

from report_samples import DIAGNOSTICS, full_result, rendered, result


def test_snapshot(snapshot: Callable[[str, str], None]) -> None:
    snapshot("report.json", rendered(full_result(), "json"))


def test_clean_needs_agents_and_no_diagnostic() -> None:
    scans = result(), result(agents=()), result(diagnostics=DIAGNOSTICS)
    assert [json.loads(rendered(scan, "json"))["clean"] for scan in scans] == [True, False, False]
