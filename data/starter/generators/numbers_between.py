"""Prints one input. The same arguments must always give the same bytes."""
import random
import sys

seed, count, least, most = map(int, sys.argv[1:])
random.seed(seed)
print(count)
print(*(random.randint(least, most) for _ in range(count)))
