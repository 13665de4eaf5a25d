"""Runs the Action's own scripts as a runner does. The two actions that it uses are stood in for."""

import json
import re
import sys
from pathlib import Path
from tempfile import mkdtemp

import pytest
import yaml

ACTION = yaml.safe_load((Path(__file__).parents[1] / "action.yml").read_bytes())
STEPS = ACTION["runs"]["steps"]


class Job:
    """As much of a runner as action.yml needs. An expression that it does not know is an error."""

    def __init__(self, project, published, temp, inputs):
        self.project, self.published, self.temp = project, published, temp
        self.context = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
        self.context |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
        self.status, self.log, self.uploaded = 0, "", None

    def value(self, reference):
        return self.context.get(reference, "") if reference.startswith("steps.") else self.context[reference]

    def expand(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: self.value(found[1]), text)

    def holds(self, condition):
        tests = (re.fullmatch(r"(\S+) ([=!])= '(.*)'", each).groups() for each in condition.split(" && "))
        return all((self.value(reference) == text) == (sign == "=") for reference, sign, text in tests)

    def perform(self, steps):
        for step in steps:
            if self.status or ("if" in step and not self.holds(step["if"])):
                continue
            if "run" in step:
                self.shell(step)
            elif step["uses"].startswith("actions/setup-python@"):
                self.context[f"steps.{step['id']}.outputs.python-path"] = sys.executable
            else:
                self.uploaded = json.loads(Path(self.expand(step["with"]["sarif_file"])).read_bytes())
        return self

    def shell(self, step):
        script, outputs = (Path(mkdtemp(dir=self.temp), name) for name in ("step.sh", "outputs"))
        script.write_text(step["run"])
        outputs.touch()
        result = self.project.run(
            *("bash", "--noprofile", "--norc", "-eo", "pipefail", script),
            **{name: self.expand(text) for name, text in step["env"].items()},
            GITHUB_ACTION_PATH=str(self.published.path),
            GITHUB_OUTPUT=str(outputs),
            RUNNER_TEMP=str(self.temp),
        )
        self.status, self.log = result.returncode, self.log + result.stdout
        for line in outputs.read_text().splitlines():
            name, _, text = line.partition("=")
            self.context[f"steps.{step['id']}.outputs.{name}"] = text

    def output(self, name):
        return self.expand(ACTION["outputs"][name]["value"])

    def alerts(self):
        places = (result["locations"][0]["physicalLocation"] for result in self.uploaded["runs"][0]["results"])
        return sorted(place["artifactLocation"]["uri"] for place in places)


@pytest.fixture(scope="module")
def installed(workspace, published, tmp_path_factory):
    project = workspace()
    for module in ("venv", "pip"):
        project.write(f"{module}.py", "raise SystemExit('a file of the scanned project was run')")
    job = Job(project, published, tmp_path_factory.mktemp("runner temp"), {}).perform(STEPS[:2])
    assert job.status == 0, job.log
    return {reference: value for reference, value in job.context.items() if reference.startswith("steps.")}


@pytest.fixture
def action(project, published, installed, tmp_path):
    def run(**inputs):
        job = Job(project, published, tmp_path, inputs)
        job.context |= installed
        return job.perform(STEPS[2:])

    return run


def test_safe_code_passes_and_closes_old_alerts(project, action):
    project.add_fixture("safe")
    job = action()
    assert (job.status, job.output("exit-code"), job.alerts()) == (0, "0", []), job.log
    assert project.git("status", "--short").stdout == "?? app.py\n"


def test_a_finding_is_uploaded_and_annotated_and_then_fails(project, action):
    project.add_fixture("unsafe")
    job = action()
    assert (job.status, job.output("exit-code"), job.alerts()) == (1, "1", ["app.py"]), job.log
    assert "::error file=app.py," in job.log
    assert json.loads(Path(job.output("sarif-file")).read_bytes()) == job.uploaded


def test_without_the_upload_a_passing_scan_is_annotated(project, action):
    project.add_fixture("unsafe")
    job = action(upload="false", fail_on="none")
    assert (job.status, job.uploaded) == (0, None), job.log
    assert "file=app.py," in job.log


def test_it_is_strict_unless_told(project, action):
    project.write("app.py", "print('no agent here')")
    job = action()
    assert (job.status, job.alerts()) == (3, []), job.log
    assert action(strict="false").status == 0


def test_the_config_counts_unless_told(project, action):
    project.add_fixture("unsafe")
    project.write("agentic-guard.toml", 'fail-on = "none"\n')
    assert [action().status, action(no_config="true").status, action(fail_on="high").status] == [0, 1, 1]


def test_each_line_is_one_argument_and_stays_text(project, action):
    names = ["--no-config", "$(touch ran) 'and' more"]
    for name in (*names, "other"):
        project.add_fixture("unsafe", f"{name}/app.py")
    job = action(paths="\r\n\n  ".join(names) + "\n", args="--exclude\n--no-config/\n")
    assert (job.status, len(job.alerts())) == (1, 1), job.log
    assert "touch" in job.alerts()[0]
    assert not (project.path / "ran").exists()


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"paths": "absent"}, "absent"),
        ({"fail_on": "hihg"}, "hihg"),
        ({"strict": "yes"}, "'strict' must be true or false"),
        ({"no_config": ""}, "'no-config' must be true or false"),
    ],
)
def test_a_wrong_input_fails_and_uploads_nothing(project, action, inputs, cause):
    project.add_fixture("safe")
    job = action(**inputs)
    assert (job.status, job.uploaded, job.output("sarif-file")) == (2, None, "")
    assert cause in job.log


def test_no_expression_is_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in STEPS)
