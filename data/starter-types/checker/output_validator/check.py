"""Reads a solution's output. Exits with 42 to accept it, and with 43 to reject it."""
import re
import sys
from pathlib import Path
from typing import NoReturn

input_file, answer_file, feedback_folder = map(Path, sys.argv[1:4])


def reject(reason: str) -> NoReturn:
    (feedback_folder / "judgemessage.txt").write_text(reason + "\n")
    sys.exit(43)


# The output may be any bytes at all, and a crash here is the jury's fault.
tokens = sys.stdin.buffer.read().split()
if not 1 <= len(tokens) <= 10 or not all(re.fullmatch(rb"-?\d{1,15}", each) for each in tokens):
    reject("expected one to ten integers")
expected = sum(map(int, input_file.read_text().split()[1:]))
found = sum(map(int, tokens))
if found != expected:
    reject(f"expected a sum of {expected}, found {found}")
sys.exit(42)
