# `snakejudge gen` builds data/ from this list, and so does BAPCtools.
solution: /submissions/accepted/sum.cpp

data:
  sample:
    data:
      - small:
          in: |
            3
            1 2 -4
  secret:
    data:
      # A name, then a program in this folder and its arguments. {seed} differs for each case.
      - single: numbers_between.py {seed} 1 -10 10
      - random:
          generate: numbers_between.py {seed} 100 -1000 1000
          count: 3
      - greatest: numbers_between.py 0 1000 1000000000 1000000000
      - least: numbers_between.py 0 1000 -1000000000 -1000000000
