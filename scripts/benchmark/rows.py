"""One round of each row. A cost per case is the difference of a long run and a short one."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Callable, NamedTuple

from benchmark.workshop import (CPP, JAVA, PYTHON, SUBMISSIONS, Command, Run, Workshop, require,
                                tool)

# Past the built-in suite, so that the extra cases are generated ones.
SHORT_STRESS = 200

GRADE_LOOP = 'for f in "$2"/*.in; do "$1" <"$f" >out && cmp out "${f%.in}.ans" || exit; echo; done'
STRESS_LOOP = """for ((seed = 1; seed <= $3; ++seed)); do
    "$1" gen --seed $seed >in && "$1" solve in >ans && "$2" <in >out && cmp out ans || exit; echo
done"""


class Figure(NamedTuple):
    work: str
    unit: str
    target: str
    value: float


def per_extra(run: Callable[[int], Run], short: int, extra: int, by_wall: bool = False) -> float:
    first, second = run(short), run(short + extra)
    seconds = (second.wall_seconds - first.wall_seconds if by_wall
               else second.seconds - first.seconds)
    require(seconds > 0, "more cases took less time; the machine is too busy")
    return seconds / extra


def grade_case(shop: Workshop, jobs: int = 1, by_wall: bool = False) -> float:
    return per_extra(lambda count: shop.grade(shop.static_binary, count, jobs),
                     10, shop.sized(1000), by_wall)


def stress_case(shop: Workshop, source: Path, extra: int, jobs: int = 1,
                by_wall: bool = False) -> float:
    shop.precompile(source)
    return per_extra(lambda count: shop.stress(source, count, jobs),
                     SHORT_STRESS, shop.sized(extra), by_wall)


def shell_loop(shop: Workshop, script: str, arguments: Command, count: int) -> Run:
    run = shop.run([tool("bash"), "-c", script, "loop", *arguments])
    require(run.output == "\n" * count, "the shell loop skipped cases")
    return run


def grade(shop: Workshop) -> list[Figure]:
    bare = shop.bare_start([shop.static_binary], 10 + shop.sized(1000))
    alone = grade_case(shop)
    in_class = per_extra(lambda count: shop.grade(shop.copies(count), 100), 1, shop.sized(10)) / 100
    return [Figure("A bare start of a static C++ solution", "ms", "", bare * 1000),
            Figure("`grade`, one more case", "bare starts", "at most 1.25", alone / bare),
            Figure("`grade`, a case of one more solution", "bare starts", "at most 1.25",
                   in_class / bare)]


def peers(shop: Workshop) -> list[Figure]:
    def grade_loop(count: int) -> Run:
        return shell_loop(shop, GRADE_LOOP, [shop.static_binary, shop.cases(count)], count)

    def stress_loop(count: int) -> Run:
        return shell_loop(shop, STRESS_LOOP, [shop.snakejudge, shop.plain_binary, count], count)

    def oj_test(count: int) -> Run:
        run = shop.run(["oj", "test", "-c", shop.static_binary, "-d", oj_cases(shop, count)])
        require(f": {count} cases" in run.output, "oj skipped cases")
        return run

    extra = shop.sized(100)
    graded, stressed = grade_case(shop), stress_case(shop, CPP, 2000)
    others = [("`grade` against a shell loop", grade_loop, graded),
              ("`stress` in C++ against a shell loop", stress_loop, stressed)]
    if shutil.which("oj"):
        others.append(("`grade` against `oj test`", oj_test, graded))
    return [Figure(work, "times as fast", "", per_extra(other, 10, extra) / ours)
            for work, other, ours in others]


@cache
def oj_cases(shop: Workshop, count: int) -> Path:
    """oj knows answers only as .out."""
    folder = shop.new_folder()
    for file in shop.cases(count).iterdir():
        shutil.copy(file, folder / file.name.replace(".ans", ".out"))
    return folder


def stress_figures(language: str, target: int, bare: float, ours: float) -> list[Figure]:
    return [Figure(f"`stress`, {language}", "cases per bare start", f"{target} or more",
                   bare / ours),
            Figure(f"`stress`, {language}", "cases a second", "", 1 / ours)]


def stress_cpp(shop: Workshop) -> list[Figure]:
    bare = shop.bare_start([shop.plain_binary], shop.sized(300))
    return stress_figures("C++", 3, bare, stress_case(shop, CPP, 3000))


def stress_python(shop: Workshop) -> list[Figure]:
    bare = shop.bare_start(shop.python_command, shop.sized(40))
    return stress_figures("Python", 8, bare, stress_case(shop, PYTHON, 500))


def stress_java(shop: Workshop) -> list[Figure]:
    bare = shop.bare_start(shop.java_command, shop.sized(10))
    return stress_figures("Java", 20, bare, stress_case(shop, JAVA, 1000))


def jobs(shop: Workshop) -> list[Figure]:
    """By wall time whatever the clock, since a second job saves no CPU time."""
    inputs = "".join(f"{path}\n" for path in shop.cases(shop.sized(500)).glob("*.in"))
    command = [shop.starter, shop.static_binary]

    def bare(_: int) -> float:
        return shop.run(command, stdin=inputs).wall_seconds

    with ThreadPoolExecutor(2) as pool:
        floor = 2 * bare(0) / max(pool.map(bare, range(2)))
    graded = [grade_case(shop, count, by_wall=True) for count in (1, 2)]
    stressed = [stress_case(shop, CPP, 2000, count, by_wall=True) for count in (1, 2)]
    target = "1.8, or as bare starts"
    return [Figure("Bare starts, two at a time", "times as fast", "", floor),
            Figure("`grade -j 2`", "times `-j 1`", target, graded[0] / graded[1]),
            Figure("`stress -j 2`, C++", "times `-j 1`", target, stressed[0] / stressed[1])]


def generate(shop: Workshop) -> list[Figure]:
    def play(count: int) -> Run:
        run = shop.run([shop.games, count])
        require(int(run.output) >= 2 * count, "games were skipped: each lasts 2 seconds or more")
        return run

    game = per_extra(play, 1, shop.sized(20000))
    work = "Generating and solving the mix"
    return [Figure(work, "games a second", "100,000, or the next line", 1 / game),
            Figure(work, "% of a C++ `stress` case", "under 5",
                   100 * game / stress_case(shop, CPP, 1000))]


def contest_style_source(shop: Workshop) -> Path:
    """One that the cache has not seen."""
    source = shop.new_folder() / "solution.cpp"
    body = re.sub(r"#include <.*>\n", "", CPP.read_text())
    source.write_text(f"#include <bits/stdc++.h>\n{body}// {source.parent.name}\n")
    return source


def compile_header(shop: Workshop) -> list[Figure]:
    def has_header() -> bool:
        return any((shop.folder / "cache").rglob("*.gch"))

    for _ in range(0 if has_header() else 2):
        shop.grade(contest_style_source(shop), 1)
    require(has_header(), "no precompiled header was built")
    source = contest_style_source(shop)
    plain = shop.run([tool("g++"), "-O2", source, "-o", source.with_suffix("")]).seconds
    ours = shop.grade(source, 1).seconds - shop.grade(source, 1).seconds
    return [Figure("Compiling with `bits/stdc++.h`", "times as fast as `g++ -O2`", "3",
                   plain / ours)]


@cache
def wrong_solution(shop: Workshop, source: Path) -> Path:
    """Compiled already."""
    shop.report(["stress", source], status=1)
    return source


def wrong(shop: Workshop) -> list[Figure]:
    figures = []
    for language, source in [("C++", SUBMISSIONS / "wrong_answer" / "tail_moves_first.cpp"),
                             ("Python", SUBMISSIONS / "wrong_answer" / "eaten_apple_stays.py"),
                             ("Java", Path(__file__).with_name("StopsAtBoardArea.java"))]:
        run, [result] = shop.report(["stress", wrong_solution(shop, source), "-j", 1], status=1)
        found = result["counterexample"]
        require(result["verdict"] == "WA" and found["shrink_tries"] > 0 and found["likely_faults"]
                and not found["shrink_cut_short"], f"{source.name} was not explained")
        figures.append(Figure(f"`stress` on wrong {language}, to the explanation", "s", "about 1",
                              run.seconds))
    return figures


def start(shop: Workshop) -> list[Figure]:
    seconds = shop.bare_start([shop.snakejudge, "solve"], shop.sized(100))
    return [Figure("`snakejudge solve`, start to end", "ms", "", seconds * 1000)]


def scale(shop: Workshop) -> list[Figure]:
    few = 2 if shop.quick else 100
    small, large = (shop.grade(shop.copies(count), 100, jobs=2) for count in (few, 10 * few))
    work = f"`grade -j 2`, {10 * few:,} solutions by 100 cases"
    return [Figure(work, f"times as long as {few} by 100", "10", large.seconds / small.seconds),
            Figure(work, "s", "", large.seconds),
            Figure(work, "MiB at the peak", "under 200", large.peak_mib)]


SNAKE_ROWS: dict[str, Callable[[Workshop], list[Figure]]] = {
    "grade": grade, "cpp": stress_cpp, "python": stress_python, "java": stress_java, "jobs": jobs,
    "generate": generate, "compile": compile_header, "wrong": wrong, "peers": peers,
    "start": start, "scale": scale}
