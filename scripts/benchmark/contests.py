"""The rows for a jury's work: a whole contest, a dialogue, a search and a suite."""

import os
import random
import shutil
from functools import cache
from pathlib import Path

from benchmark.rows import Figure, per_extra
from benchmark.waits import starter
from benchmark.workshop import HERE, Command, Run, Workshop, require, tool

EXCHANGES = 100_000


def contest(shop: Workshop) -> list[Figure]:
    figures = []
    for folder in shop.contests:
        shutil.rmtree(shop.folder / "cache", ignore_errors=True)
        command: Command = [shop.snakejudge, "check", folder, "--quick", "-j", "2", "--store",
                            shop.new_folder()]
        first, again = shop.run(command, status=None), shop.run(command, status=None)
        figures += [Figure(f"`check --quick` of {folder.name}", "s", "", first.wall_seconds),
                    Figure("The floor, which is the programs that it starts, on two cores",
                           "% of that", "", 50 * first.others_seconds / first.wall_seconds),
                    Figure("The same again, with its store", "% of that", "at most 5",
                           100 * again.wall_seconds / first.wall_seconds)]
        if shutil.which("verifyproblem"):
            theirs = sum(shop.run(["verifyproblem", file.parent, "-j", 2, "-p", "config",
                                   "validators", "data", "submissions"], status=None).wall_seconds
                         for file in folder.glob("*/problem.yaml"))
            figures.append(Figure("Against verifyproblem on each package", "times as fast", "3",
                                  theirs / first.wall_seconds))
    return figures


@cache
def compiled(shop: Workshop, source: Path) -> Path:
    return shop.compile(f"{source.stem}-built", [tool("g++"), "-O2", "-s", "-static", source])


def dialogue(shop: Workshop) -> list[Figure]:
    package = shop.new_folder() / "echo"
    for name, text in [("problem.yaml", "validation: custom interactive\n"), (".timelimit", "20\n"),
                       ("data/secret/1.in", f"{shop.sized(EXCHANGES)}\n"),
                       ("data/secret/1.ans", ""),
                       ("output_validators/echo.cpp", (HERE / "echo.cpp").read_text())]:
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)
    echo = compiled(shop, HERE / "echo.cpp")
    os.mkfifo(package.parent / "back")
    plain = shop.run([tool("taskset"), "-c", min(os.sched_getaffinity(0)), tool("bash"), "-c",
                      '"$1" "$2" <"$3" | "$1" >"$3"; exit "${PIPESTATUS[0]}"', "pipes", echo,
                      package / "data/secret/1.in", package.parent / "back"], status=42)
    # The first run compiles the interactor.
    runs = [shop.run([shop.snakejudge, "grade", echo, "--tests", package]) for _ in range(2)]
    return [Figure(f"A dialogue of {shop.sized(EXCHANGES):,} exchanges",
                   "times plain pipes on one core", "at most 2", runs[1].seconds / plain.seconds)]


def small_case(shop: Workshop) -> list[Figure]:
    package = starter(shop)
    loose = Path(shutil.copytree(package / "data/sample", shop.new_folder() / "samples"))
    solution = package / "submissions/accepted/sum.cpp"

    def search(count: int) -> Run:
        return shop.report(["stress", solution, "--tests", loose, "--reference", solution,
                            "--validator", HERE / "short_list.cpp", "--count", count, "-j", 1])[0]

    search(1)
    bare = shop.bare_start([shop.plain_binary], shop.sized(300))
    return [Figure("A small case of `stress` with a validator and a reference in C++",
                   "bare starts", "at most 1.5", per_extra(search, 300, shop.sized(3000)) / bare)]


def large_input(shop: Workshop) -> list[Figure]:
    package = Path(shutil.copytree(starter(shop), shop.new_folder() / "sum"))
    validator = package / "input_validators/validate.ctd"
    validator.write_text(validator.read_text().replace("100000", "1000000"))
    figures = []
    for megabytes in (1, 10):
        count, chance = shop.sized(megabytes * 100_000), random.Random(1)
        failing = shop.new_folder() / "big.in"
        # Piece by piece, since a child's peak memory starts at this process's.
        with failing.open("w") as file:
            file.write(f"{count}\n1")
            file.writelines(f" {chance.randrange(10**9)}" for _ in range(count - 1))
            file.write("\n")
        run, [result] = shop.report(["stress", package / "submissions/wrong_answer/overflow.cpp",
                                     "--tests", package, "--from", failing], status=1)
        require(len(result["counterexample"]["input"]) < 200, "it stayed large")
        figures += [Figure(f"Shrinking {megabytes} MB", "s", "", run.seconds),
                    Figure(f"Shrinking {megabytes} MB", "MiB", "", run.peak_mib)]
    return figures


def suite(shop: Workshop) -> list[Figure]:
    package = Path(shutil.copytree(starter(shop), shop.new_folder() / "sum"))
    for part in ("generators", "data/secret"):
        shutil.rmtree(package / part)
    run = shop.run([shop.snakejudge, "gen", package, "--suite", "--count", shop.sized(60)])
    require(any((package / "data/secret").glob("*.in")), "it wrote no case")
    return [Figure("`gen --suite` on the package that `new` writes", "s", "at most 120",
                   run.seconds),
            Figure("The floor, which is the programs that it starts, on two cores", "% of that", "",
                   50 * run.others_seconds / run.wall_seconds)]


CONTESTS = {"contest": contest, "dialogue": dialogue, "small": small_case, "large": large_input,
            "suite": suite}
