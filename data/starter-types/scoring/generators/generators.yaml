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
      # Each group is a subtask. Its arguments tell the validators its bounds.
      - small:
          test_group.yaml:
            max_score: 30
            input_validator_args:
              subtask: [--most, "1000"]
          data:
            # A name, then a program in this folder and its arguments. {seed} differs for each case.
            - single: numbers_between.py {seed} 1 -10 10
            - many: numbers_between.py {seed} 100000 -1000 1000
      - full:
          test_group.yaml:
            max_score: 70
          data:
            - greatest: numbers_between.py 0 100000 1000000000 1000000000
            - least: numbers_between.py 0 100000 -1000000000 -1000000000
