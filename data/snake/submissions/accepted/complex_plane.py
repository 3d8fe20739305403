#!/usr/bin/env python3
"""Cells are complex numbers, so a turn is a multiplication. An ordered dict is the body."""
import sys


def main() -> int:
    tokens = iter(sys.stdin.read().split())
    size = int(next(tokens))
    apples = {complex(int(next(tokens)), int(next(tokens))) for _ in range(int(next(tokens)))}
    turns = {int(next(tokens)): next(tokens) for _ in range(int(next(tokens)))}

    head, heading, second = 1 + 1j, 1j, 0
    body = {head: None}
    while True:
        second += 1
        head += heading
        if head in body or not (1 <= head.real <= size and 1 <= head.imag <= size):
            return second
        body[head] = None
        if head in apples:
            apples.remove(head)
        else:
            del body[next(iter(body))]
        if second in turns:
            heading *= 1j if turns[second] == "L" else -1j


print(main())
