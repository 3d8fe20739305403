"""Talks with a solution. Exits with 42 to accept it, and with 43 to reject it."""
import re
import signal
import sys
from pathlib import Path
from typing import NoReturn

input_file, answer_file, feedback_folder = map(Path, sys.argv[1:4])
count, *numbers = map(int, input_file.read_text().split())


def reject(reason: str) -> NoReturn:
    (feedback_folder / "judgemessage.txt").write_text(reason + "\n")
    sys.exit(43)


# A solution may leave at any time and print any bytes, and a crash here is the jury's fault.
signal.signal(signal.SIGPIPE, lambda *_: reject("the solution stopped reading"))
print(count, flush=True)
for asked in range(count + 1):
    line = re.fullmatch(rb"\s*([?!])\s+(-?\d{1,15})\s*", sys.stdin.buffer.readline())
    if not line:
        reject("expected '? i' or '! sum'")
    number = int(line[2])
    if line[1] == b"!":
        if number != sum(numbers):
            reject(f"expected {sum(numbers)}, found {number}")
        if sys.stdin.buffer.read().strip():
            reject("expected nothing after the sum")
        sys.exit(42)
    if asked == count or not 1 <= number <= count:
        break
    print(numbers[number - 1], flush=True)
reject(f"expected at most {count} questions, each from 1 to {count}")
