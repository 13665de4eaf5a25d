"""Time this checkout against its peers on a folder: `python benchmarks/speed.py FOLDER...`. Needs Linux or macOS."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from statistics import median
from typing import NamedTuple

_RSS_PER_MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)


class Scanner(NamedTuple):
    requirement: str
    command: tuple[str, ...]


OURS = "this checkout"
REFERENCE = "agentic-guard 0.1.0"
SCANNERS = {
    OURS: Scanner(str(Path(__file__).resolve().parents[1]), ("agentic-guard", "scan", ".", "--format", "json")),
    # Someone else's package, which has this project's name on PyPI.
    REFERENCE: Scanner("agentic-guard==0.1.0", ("agentic-guard", "scan", ".", "--format", "json")),
    "checkride": Scanner("checkride", ("checkride", ".", "--json")),
}


class Sample(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


def install(scanner: Scanner, home: Path) -> list[str]:
    """The scanner's command, in an environment of its own on this interpreter."""
    venv.create(home, with_pip=True)
    subprocess.run([home / "bin/pip", "install", "-q", "--disable-pip-version-check", scanner.requirement], check=True)
    return [str(home / "bin" / scanner.command[0]), *scanner.command[1:]]


def measure(command: list[str], folder: Path) -> Sample:
    with tempfile.TemporaryFile() as report:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=report, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        # A scanner that fails at once would look fast.
        if not os.fstat(report.fileno()).st_size:
            sys.exit(f"{' '.join(command)} wrote no report in {folder}, and exited {process.returncode}")
    return Sample(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _RSS_PER_MEGABYTE)


def compare(commands: dict[str, list[str]], folder: Path, rounds: int) -> None:
    """Scanners take turns, and each ratio is taken within one round, so that a busy moment slows all alike."""
    turns = [{name: measure(command, folder) for name, command in commands.items()} for _ in range(rounds)]
    print(f"\n{folder}, median of {rounds}\n{'':22}{'seconds':>9}{'CPU':>9}{'peak MB':>9}{'speed':>9}")
    for name in commands:
        seconds, cpu, memory = zip(*(turn[name] for turn in turns), strict=True)
        speed = median(turn[REFERENCE].seconds / turn[name].seconds for turn in turns)
        print(f"{name:22}{median(seconds):9.2f}{median(cpu):9.2f}{max(memory):9.0f}{speed:8.2f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--without", action="append", default=[], choices=SCANNERS.keys() - {OURS, REFERENCE})
    options = parser.parse_args()
    for folder in options.folders:
        if not folder.is_dir():
            parser.error(f"not a folder: {folder}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    with tempfile.TemporaryDirectory() as work:
        names = [name for name in SCANNERS if name not in options.without]
        commands = {name: install(SCANNERS[name], Path(work, str(at))) for at, name in enumerate(names)}
        for folder in options.folders:
            compare(commands, folder, options.rounds)


if __name__ == "__main__":
    main()
