# shellcheck shell=bash
# The build with ASan and UBSan, in build/sanitize. Sourced by test and fuzz, after packages.sh.

export UBSAN_OPTIONS=print_stacktrace=1

configure_sanitized() {
    install_clang
    cmake -S . -B build/sanitize -DCMAKE_CXX_COMPILER=clang++ -DBUILD_TESTING=ON \
        -DSNAKEJUDGE_WERROR=ON -DSNAKEJUDGE_SANITIZE=ON
}

# Runs the command, and fails if any process under it made a report. A test that expects snakejudge
# to fail would take a sanitizer's exit status for the right one.
refusing_reports() {
    local reports status=0
    reports=$(mktemp -d)
    ASAN_OPTIONS=log_path=$reports/report UBSAN_OPTIONS+=:log_path=$reports/report "$@" || status=$?
    if cat "$reports"/* 2>/dev/null; then status=1; fi
    rm -r "$reports"
    return "$status"
}
