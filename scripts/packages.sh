# shellcheck shell=bash
# Installs the Debian or Ubuntu packages that are missing. Sourced by the other scripts.
#
# A need is PACKAGE, or PACKAGE:COMMAND when any COMMAND on the PATH will do, wherever it came from.

# shellcheck disable=SC2034  # Read by the scripts that source this file.
{
    build_needs=(g++:g++ cmake:cmake make:make pkg-config:pkg-config libboost-program-options-dev
        libfmt-dev libyaml-cpp-dev nlohmann-json3-dev libxxhash-dev libseccomp-dev libminizip-dev
        zlib1g-dev libpugixml-dev libutf8proc-dev libre2-dev libmd-dev)
    test_needs=(libgtest-dev libgmock-dev)
    language_needs=(python3:python3 default-jdk-headless:javac nodejs:node)
    # Not installed unasked: on Ubuntu, Chromium is a snap. Their tests are skipped without them.
    ci_needs=(chromium:chromium parallel:parallel rustc:rustc golang-go:go kotlin:kotlinc
        pypy3:pypy3 mono-mcs:mcs ruby:ruby)
}

have() {
    command -v "$1" >/dev/null
}

is_met() {
    if [[ $1 == *:* ]]; then
        have "${1#*:}"
    else
        dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
    fi
}

can_be_root() {
    ((EUID == 0)) || have sudo
}

apt_get() {
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@"
}

update_package_lists() {
    # One unreachable third-party source fails the update, though the lists we need have arrived.
    apt_get update || echo "apt-get update failed; using the package lists at hand." >&2
}

# install_missing NEED...
install_missing() {
    local need missing=()
    for need in "$@"; do
        is_met "$need" || missing+=("${need%:*}")
    done
    ((${#missing[@]} > 0)) || return 0

    if ! have apt-get; then
        # Without dpkg there is no telling which libraries are present, so CMake gets to decide.
        echo "There is no apt-get here. If a later step fails, install the equivalents of:" >&2
        echo "    ${missing[*]}" >&2
        return 0
    fi
    if can_be_root; then
        echo "Installing missing packages: ${missing[*]}"
        update_package_lists
        apt_get install --yes --no-install-recommends "${missing[@]}" >/dev/null && return 0
        echo "The packages could not be installed." >&2
    else
        echo "Packages are missing, and there is no sudo to install them with." >&2
    fi
    echo "Run this as root, then try again:" >&2
    echo "    apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
    exit 2
}

# clang++, the libraries of its sanitizers, and the program that puts names into their reports.
install_clang() {
    install_missing clang:clang++ llvm:llvm-symbolizer
    # Ubuntu 22.04 has the libraries in a package that clang depends on. Later systems do not.
    if ! clang++ -fsanitize=address -x c++ - -o /dev/null <<<'int main() {}' 2>/dev/null; then
        install_missing "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev"
    fi
}
