#!/usr/bin/env python3
"""Bug: right but quadratic. Every second, it rebuilds the body from the head's whole trail."""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def main() -> int:
    size = int(input())
    apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
    turns = [input().split() for _ in range(int(input()))]
    turn_at = {int(second): side for second, side in turns}

    trail = [(1, 1)]
    length = 1
    row, column, heading, second = 1, 1, 0, 0
    while True:
        second += 1
        ages = {cell: second - entered for entered, cell in enumerate(trail)}
        body = {cell for cell in trail if ages[cell] <= length}
        row += STEPS[heading][0]
        column += STEPS[heading][1]
        if not (1 <= row <= size and 1 <= column <= size) or (row, column) in body:
            return second
        trail.append((row, column))
        if (row, column) in apples:
            apples.remove((row, column))
            length += 1
        if second in turn_at:
            heading = (heading + (1 if turn_at[second] == "D" else -1)) % 4


print(main())
