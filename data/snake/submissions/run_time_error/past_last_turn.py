#!/usr/bin/env python3
"""Bug: looks at the next turn even when none is left, which raises IndexError."""
from collections import deque

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def main() -> int:
    size = int(input())
    apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
    turns = [input().split() for _ in range(int(input()))]
    next_turn = 0

    body = deque([(1, 1)])
    row, column, heading, second = 1, 1, 0, 0
    while True:
        second += 1
        row += STEPS[heading][0]
        column += STEPS[heading][1]
        if not (1 <= row <= size and 1 <= column <= size) or (row, column) in body:
            return second
        body.append((row, column))
        if (row, column) in apples:
            apples.remove((row, column))
        else:
            body.popleft()
        if second == int(turns[next_turn][0]):
            heading = (heading + (1 if turns[next_turn][1] == "D" else -1)) % 4
            next_turn += 1


print(main())
