"""Reads folders of test cases, and generates the pool that shows which mutants are wrong."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

# Strategy, board size (0 for any) and number of cases.
POOL = [
    ("mix", 0, 1000), ("mix", 2, 60), ("mix", 3, 200), ("mix", 4, 300), ("mix", 6, 500),
    ("mix", 12, 500), ("mix", 100, 300), ("full-board", 0, 60), ("full-board", 100, 30),
    ("marathon", 100, 30), ("uniform", 0, 100),
]
# Far from the seeds that people try, so that a folder is not measured against itself.
POOL_SEED = 770_001


class Failure(Exception):
    """The measurement cannot be made."""


@dataclass(frozen=True)
class Case:
    name: str
    text: str
    answer: int

    def tokens(self) -> list[int]:
        return [ord(word) if word in ("L", "D") else int(word) for word in self.text.split()]

    def size(self) -> tuple[int, str]:
        return len(self.text.split()) + self.answer, self.text


def run(command: list[str], stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    if done.returncode != 0:
        raise Failure(f"{command[0]}: {done.stderr.strip()}")
    return done.stdout


def read_case(path: Path, answer: int) -> Case:
    """The reference also reads lower case and UTF-16, but the subjects do not."""
    text = path.read_text("utf-8-sig", errors="replace")
    if re.search(r"[^0-9LD\s]", text):
        raise Failure(f"{path} is not in the clean form; `snakejudge check --fix` rewrites it")
    return Case(str(path), re.sub(r"\s*\n", "\n", text), answer)


def read_folder(folder: Path, snakejudge: Path) -> list[Case]:
    """The cases from small to large. The reference validates each and gives its answer."""
    paths = sorted(folder.resolve().rglob("*.in"))
    if not paths:
        raise Failure(f"{folder} holds no NAME.in files")
    answers = run([str(snakejudge), "solve", *map(str, paths)]).split()
    cases = [read_case(path, int(answer)) for path, answer in zip(paths, answers, strict=True)]
    return sorted(cases, key=Case.size)


def generate_pool(snakejudge: Path) -> list[Case]:
    with tempfile.TemporaryDirectory() as folder:
        for index, (strategy, size, count) in enumerate(POOL):
            run([str(snakejudge), "gen", f"--strategy={strategy}", f"--count={count}",
                 f"--seed={POOL_SEED * (index + 1)}", f"--out={folder}/{index}",
                 *([f"--size={size}"] if size else [])])
        return read_folder(Path(folder), snakejudge)
