"""Holds a case to its group's own bound. Exits with 42 if it is valid, and with 43 if not."""
import argparse
import sys

parser = argparse.ArgumentParser()
parser.add_argument("--most", type=int, default=10**9)
most = parser.parse_args().most

if any(abs(int(token)) > most for token in sys.stdin.read().split()[1:]):
    print(f"expected values from {-most} to {most}", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
