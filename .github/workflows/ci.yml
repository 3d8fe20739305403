name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-24.04
    # Ubuntu's Chromium is a snap, which the tests of the web pages cannot use.
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
