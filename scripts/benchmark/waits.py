"""The rows for work that people wait for: other problems, a check in CI, a class in Python."""

import random
import shutil
from functools import cache
from pathlib import Path

from benchmark.rows import Figure, per_extra
from benchmark.workshop import CPP, JAVA, PYTHON, ROOT, SUBMISSIONS, Run, Workshop, require

TRICKY = ROOT / "cli" / "tests" / "programs" / "tricky"
JAVASCRIPT = next((ROOT / "data" / "solutions").rglob("*.js"))
KOTLIN = TRICKY / "unmarked.kt"


@cache
def starter(shop: Workshop) -> Path:
    """The package that `new` writes, with its programs compiled."""
    package = shop.new_folder() / "sum"
    for command in ("new", "gen", "check"):
        shop.run([shop.snakejudge, command, package])
    return package


def any_problem(shop: Workshop) -> list[Figure]:
    package = starter(shop)

    def search(count: int) -> Run:
        run, [result] = shop.report(["stress", package / "submissions/accepted/sum.cpp", "--tests",
                                     package, "--count", count, "-j", 1])
        require(result["cases_tried"] == count, "stress skipped cases")
        return run

    figures = [Figure("`stress --tests`, searching", "valid inputs a second", "500",
                      1 / per_extra(search, 100, shop.sized(2000)))]
    for count, target in [(1000, "2"), (100000, "20")]:
        numbers = random.Random(1).choices(range(10**9), k=count)
        failing = shop.new_folder() / "big.in"
        failing.write_text(f"{count}\n{' '.join(map(str, numbers))}\n")
        run, [result] = shop.report(["stress", package / "submissions/wrong_answer/overflow.cpp",
                                     "--tests", package, "--from", failing], status=1)
        require(result["counterexample"]["input"].startswith("3\n"), "it did not reach 3 numbers")
        figures.append(Figure(f"Shrinking {count:,} numbers to 3", "s", target, run.seconds))
    return figures


def leave_one_right_and_one_slow(submissions: Path) -> None:
    shutil.rmtree(submissions)
    for folder in ("accepted", "time_limit_exceeded"):
        (submissions / folder).mkdir(parents=True)
    shutil.copy(CPP, submissions / "accepted")
    (submissions / "time_limit_exceeded" / "busy.py").write_text(
        "import time\nwhile time.process_time() < 20:\n    pass\n")


def check(shop: Workshop) -> list[Figure]:
    package = Path(shutil.copytree(SUBMISSIONS.parent, shop.new_folder() / "snake"))

    def from_nothing(*flags: str | Path) -> float:
        shutil.rmtree(shop.folder / "cache", ignore_errors=True)
        return shop.run([shop.snakejudge, "check", package, *flags]).seconds

    def verifyproblem() -> float:
        return shop.run(["verifyproblem", package, "-j", 2, "-p", "config", "validators", "data",
                         "submissions"]).seconds

    first = from_nothing("--store", package.parent / "store")
    for ending in (".in", ".ans"):
        shutil.copy(next(shop.cases(1).glob(f"*{ending}")), package / f"data/secret/new{ending}")
    again = shop.run([shop.snakejudge, "check", package, "--store", package.parent / "store"])
    figures = [Figure("`check --store`, one case added to 100", "% of the first run", "under 10",
                      100 * again.seconds / first)]
    if shutil.which("verifyproblem"):
        theirs = verifyproblem()
        figures += [Figure(f"`{' '.join(['check', *flags])}` against verifyproblem",
                           "times as fast", "2", theirs / from_nothing("-j", "2", *flags))
                    for flags in ((), ("--quick",))]
        leave_one_right_and_one_slow(package / "submissions")
        figures.append(Figure("`check --quick` with a submission that always times out",
                              "times as fast", "1",
                              verifyproblem() / from_nothing("-j", "2", "--quick")))
    return figures


@cache
def variant(shop: Workshop, source: Path, old: str, new: str) -> Path:
    require(old in source.read_text(), f"{source.name} has changed")
    copy = shop.new_folder() / source.name
    copy.write_text(source.read_text().replace(old, new))
    return copy


def warm(shop: Workshop) -> list[Figure]:
    figures = []
    kotlin = variant(shop, KOTLIN, "HashSet<Pair<Int, Int>>()", "hashSetOf(1 to 1)")
    # A Python solution with a set always runs cold.
    apples = "complex(int(next(tokens)), int(next(tokens))) for _ in range(int(next(tokens)))"
    python = variant(shop, PYTHON, f"{{{apples}}}", f"[{apples}]")
    for language, source, target in [("Python", python, "5"), ("Java", JAVA, "10"),
                                     ("Kotlin", kotlin, "10"), ("JavaScript", JAVASCRIPT, "3")]:
        shop.precompile(source)
        cold, started = (shop.report(["grade", source, "-j", 1, *flags])[0].seconds
                         for flags in ((), ("--warm",)))
        figures.append(Figure(f"`grade --warm` on 100 cases, {language}", "times as fast as cold",
                              target, cold / started))
    return figures


def wrong_warm(shop: Workshop) -> list[Figure]:
    figures = []
    javascript = variant(shop, JAVASCRIPT, "head, tail)", "head, tail + 1)")
    for language, source in [("Kotlin", KOTLIN), ("JavaScript", javascript)]:
        shop.precompile(source)
        run, [result] = shop.report(["stress", source], status=1)
        require(result["counterexample"]["likely_faults"], f"{source.name} was not explained")
        figures.append(Figure(f"`stress` on wrong {language}, to the explanation", "s", "about 2",
                              run.seconds))
    return figures


def go(shop: Workshop) -> list[Figure]:
    def grade_new() -> Run:
        source = shop.new_folder() / "main.go"
        source.write_text(f'package main\nimport "fmt"\nfunc main() {{ fmt.Println("{source}") }}')
        run, [result] = shop.report(["grade", source], status=1)
        require(result["verdict"] == "WA", f"{source.name} did not run")
        return run

    grade_new()
    return [Figure("Compiling a second Go solution", "s", "2", grade_new().seconds)]


WAITS = {"any": any_problem, "check": check, "warm": warm, "wrong-warm": wrong_warm, "go": go}
