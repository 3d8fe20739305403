"""The programs and cases that the rows share, and timed runs that are checked for their work."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, Sequence

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SUBMISSIONS = ROOT / "data" / "snake" / "submissions"
CPP = SUBMISSIONS / "accepted" / "deque.cpp"
PYTHON = SUBMISSIONS / "accepted" / "complex_plane.py"
JAVA = SUBMISSIONS / "accepted" / "Arrows.java"

Command = Sequence[str | int | Path]


class Failure(Exception):
    """A run did not do the work that it was timed for."""


class Run(NamedTuple):
    seconds: float
    wall_seconds: float
    peak_mib: float
    output: str
    # The CPU time of the programs that it started.
    others_seconds: float


def require(condition: bool, message: str) -> None:
    if not condition:
        raise Failure(message)


def tool(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise Failure(f"{name} is not on the PATH")
    return found


class Workshop:
    def __init__(self, folder: Path, build: Path, quick: bool, by_cpu: bool) -> None:
        self.folder = folder
        self.build = build
        self.snakejudge = build / "snakejudge"
        self.quick = quick
        self.by_cpu = by_cpu
        self.contests: list[Path] = []
        # The user's cache and language file play no part.
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache"),
                            "XDG_CONFIG_HOME": str(folder / "config")}

    def sized(self, count: int) -> int:
        return max(count // 10, 2) if self.quick else count

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def run(self, command: Command, status: int | None = 0, stdin: str = "") -> Run:
        words = [str(word) for word in command]
        with (tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output,
              tempfile.TemporaryFile("w+") as errors):
            given.write(stdin)
            given.seek(0)
            start = time.perf_counter()
            process = subprocess.Popen(words, stdin=given, stdout=output, stderr=errors,
                                       env=self.environment, cwd=self.folder)
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            wall = time.perf_counter() - start
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
            others = (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
            _, ending, used = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(ending)
            output.seek(0)
            errors.seek(0)
            text = output.read()
            require(status in (None, process.returncode),
                    f"{' '.join(words)} ended with status {process.returncode}: "
                    f"{errors.read()[-500:] or text[-500:]}")
        seconds = used.ru_utime + used.ru_stime if self.by_cpu else wall
        return Run(seconds, wall, used.ru_maxrss / 1024, text, others)

    def compile(self, name: str, command: Command) -> Path:
        self.run([*command, "-o", self.folder / name])
        return self.folder / name

    @cache
    def cases(self, count: int) -> Path:
        folder = self.new_folder()
        self.run([self.snakejudge, "gen", "--count", count, "--out", folder])
        return folder

    @cache
    def copies(self, count: int) -> Path:
        """A class of solutions."""
        folder = self.new_folder()
        for number in range(count):
            os.link(self.static_binary, folder / str(number))
        return folder

    @cached_property
    def starter(self) -> Path:
        return self.compile("bare", [tool("gcc"), "-O2", HERE / "bare.c"])

    @cached_property
    def static_binary(self) -> Path:
        return self.compile("static", [tool("g++"), "-O2", "-s", "-static", CPP])

    @cached_property
    def plain_binary(self) -> Path:
        return self.compile("plain", [tool("g++"), "-O2", CPP])

    @cached_property
    def games(self) -> Path:
        libraries = [self.build / name / f"lib{name}.a" for name in ("generator", "reference")]
        return self.compile("games", [tool("g++"), "-std=c++20", "-O2", "-I", ROOT,
                                      HERE / "games.cpp", *libraries, "-lfmt"])

    @cached_property
    def python_command(self) -> Command:
        # Past any shim, which would flatter the ratio.
        real = self.run([tool("python3"), "-c", "import sys; print(sys.executable)"]).output
        return [real.strip(), "-E", "-s", PYTHON]

    @cached_property
    def java_command(self) -> Command:
        classes = self.new_folder()
        self.run([tool("javac"), "-d", classes, JAVA])
        return [tool("java"), "-cp", classes, JAVA.stem]

    def bare_start(self, command: Command, count: int) -> float:
        """Seconds for one start, over that many cases."""
        inputs = sorted(self.cases(count).glob("*.in"))
        run = self.run([self.starter, *command], stdin="".join(f"{path}\n" for path in inputs))
        *outputs, wall, cpu = run.output.split()
        require(outputs == [path.with_suffix(".ans").read_text().strip() for path in inputs],
                f"bare starts of {command[0]} gave wrong answers")
        return float(cpu if self.by_cpu else wall) / count

    def report(self, command: Command, status: int = 0) -> tuple[Run, list[dict[str, Any]]]:
        """Runs snakejudge, and gives the submissions of its JSON report."""
        run = self.run([self.snakejudge, *command, "--json", "-"], status)
        report = json.loads(run.output)
        # A guard that is missing costs nothing.
        require(not report["warnings"], f"snakejudge warns: {report['warnings']}")
        return run, report["submissions"]

    def grade(self, solutions: Path, count: int, jobs: int = 1) -> Run:
        run, graded = self.report(["grade", solutions, "--tests", self.cases(count), "-j", jobs])
        expected = len(list(solutions.iterdir())) if solutions.is_dir() else 1
        passed = sum(case["verdict"] == "AC" for each in graded for case in each["cases"])
        require(passed == expected * count, f"grade passed {passed} of {expected * count} cases")
        return run

    def stress(self, source: Path, count: int, jobs: int = 1) -> Run:
        run, [result] = self.report(["stress", source, "--count", count, "-j", jobs])
        require(result["cases_tried"] == count,
                f"stress tried {result['cases_tried']} of {count} cases")
        require(result["warm"], f"{source.name} ran cold: {result['cold_reason']}")
        return run

    @cache
    def precompile(self, source: Path) -> None:
        """Fills the cache, the warm server's part included."""
        self.stress(source, 1)
