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
      # The tests build the last release from the history, so git must be there to fetch it.
      - run: apt-get update && apt-get install --yes git
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run
