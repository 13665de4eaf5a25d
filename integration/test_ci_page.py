"""The examples in docs/ci.md work."""

import json
import re
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]


def test_the_workflow_passes_both_linters(project, published, documented):
    revision = published.git("rev-parse", "HEAD").stdout.strip()
    project.write(".github/workflows/agents.yml", documented("GitHub Actions").replace("COMMIT", revision))
    for linter in (["actionlint"], ["zizmor", "--offline", "--strict-collection", "."]):
        result = project.run(*linter)
        assert result.returncode == 0, result.stdout


def test_every_input_and_output_of_the_action_is_listed():
    action = yaml.safe_load((ROOT / "action.yml").read_bytes())
    listed = re.findall(r"^\| `([\w-]+)` \|", (ROOT / "docs/ci.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert listed == [*action["inputs"], *action["outputs"]]


def test_the_gitlab_job_fails_and_leaves_its_report(project, documented):
    job = yaml.safe_load(documented("GitLab CI"))["agentic-guard"]
    project.add_fixture("unsafe")
    result = project.run("sh", "-c", job["script"][-1])
    assert result.returncode == 1, result.stdout
    (issue,) = json.loads((project.path / job["artifacts"]["reports"]["codequality"]).read_bytes())
    assert issue["location"]["path"] == "app.py"


def test_a_pull_request_cannot_accept_its_own_finding(project, documented, tmp_path):
    accept = ("agentic-guard", "scan", "--write-baseline", "agentic-guard-baseline.json")
    script = documented("Pull requests that you do not trust").replace("/tmp/", f"{tmp_path}/")
    project.add_fixture("unsafe", "old.py")
    project.run(*accept).check_returncode()
    project.commit().check_returncode()
    project.git("branch", "-M", "main").check_returncode()
    project.git("remote", "add", "origin", project.path.as_uri()).check_returncode()
    result = project.run("sh", "-ec", script)
    assert result.returncode == 0, result.stdout

    project.add_fixture("unsafe", "new.py")
    project.run(*accept).check_returncode()
    project.write("agentic-guard.toml", 'fail-on = "none"\nbaseline = "agentic-guard-baseline.json"\n')
    result = project.run("sh", "-ec", script)
    assert result.returncode == 1
    assert "new.py" in result.stdout
