#!/usr/bin/env python3
"""Bug: counts each turn's time from the turn before, not from the start of the game."""
from collections import deque
from itertools import accumulate

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def main() -> int:
    size = int(input())
    apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
    turns = [input().split() for _ in range(int(input()))]
    seconds = accumulate(int(wait) for wait, _ in turns)
    turn_at = {second: side for second, (_, side) in zip(seconds, turns)}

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
        if second in turn_at:
            heading = (heading + (1 if turn_at[second] == "D" else -1)) % 4


print(main())
