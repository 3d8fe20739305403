// What the kernel forbids a program: files by Landlock, and system calls by seccomp.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "grader/os/fd.h"
#include "grader/run/execution.h"

namespace grader {

// The first versions of Landlock that govern these.
inline constexpr int landlock_truncate_abi = 3;
inline constexpr int landlock_signal_abi = 6;

// The kernel's version of Landlock, or 0 if it has none.
int landlock_abi();

// Allows the system's programs and libraries, and what the command names. Where the kernel has no
// Landlock, the result holds no descriptor.
Fd make_ruleset(const Command& command);

// The first of the folders that this ruleset would let the command read. Their paths have no links.
std::optional<fs::path> first_readable(const Command& command, const std::set<fs::path>& folders);

// Which system calls a program may not make, enforced by seccomp.

bool has_seccomp();

// A BPF program for the given spawner, which installs it once so that every run inherits it. It is
// empty where the kernel has no seccomp. See Setup for the password, and Command for the flag.
std::string make_syscall_filter(pid_t spawner, std::uint64_t password, bool feigns_chmod);

}  // namespace grader
