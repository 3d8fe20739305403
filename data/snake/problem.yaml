name: Snake
uuid: 4fa57d0e-6622-44b8-9d11-e131195df8d0
source: Baekjoon Online Judge, problem 3190
source_url: https://www.acmicpc.net/problem/3190
# The statements, secret tests and programs here are snakejudge's own. The task and its three
# samples are not, and we know of no licence for them.
license: unknown
limits:
  memory: 128
  # The time limit is 1 s, in .timelimit. Java and PyPy spend so much of that on starting that the
  # default of 5 would ask for more.
  time_multiplier: 2
