"""Lists the mechanical one-edit variants of a C expression."""

import re
from collections.abc import Iterator

TOKEN = re.compile(r"'.'|\w+|\+\+|--|&&|\|\||[-+<>=!]=|\S")

SWAPS = {
    "<": ["<=", ">", "!="], "<=": ["<", ">=", "=="], ">": [">=", "<", "!="],
    ">=": [">", "<=", "=="], "==": ["!=", "<=", ">="], "!=": ["==", "<", ">"],
    "+": ["-"], "-": ["+"], "*": ["+"], "++": ["--"], "--": ["++"],
    "+=": ["-=", "="], "&&": ["||"], "||": ["&&"], "'L'": ["'D'"], "'D'": ["'L'"],
}

# For each variable, the others that may be written in its place.
Peers = dict[str, list[str]]


def token_edits(code: str, peers: Peers) -> Iterator[str]:
    for match in TOKEN.finditer(code):
        token = match[0]
        others = SWAPS.get(token, []) + peers.get(token, [])
        if token.isdigit():
            others = [str(int(token) + 1), str(int(token) - 1)]
        for other in others:
            yield code[:match.start()] + other + code[match.end():]


def value_edits(code: str, peers: Peers) -> Iterator[str]:
    yield from token_edits(code, peers)
    if not code.lstrip("-").isdigit():
        yield from (f"{code} + 1", f"{code} - 1")


def statement_edits(code: str, peers: Peers) -> Iterator[str]:
    yield ""
    yield from token_edits(code, peers)
    if "= " in code and not re.search(r"= -?\d+$", code):
        yield from (f"{code} + 1", f"{code} - 1")


def condition_edits(code: str, peers: Peers) -> Iterator[str]:
    if code == "1":
        yield "0"
        return
    yield from ("0", "1", f"!({code})")
    yield from token_edits(code, peers)
    for joint in (" && ", " || "):
        terms = code.split(joint)
        if len(terms) > 1:
            yield from (joint.join(terms[:i] + terms[i + 1:]) for i in range(len(terms)))


def size_edits(code: str, peers: Peers) -> Iterator[str]:
    size = int(code)
    yield from map(str, (size - 1, size - 2, size * 9 // 10, size // 2))
