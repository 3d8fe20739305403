// Which system calls a program may not make, enforced by seccomp.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>

namespace grader {

bool has_seccomp();

// A BPF program for the given spawner, which installs it once so that every run inherits it. It is
// empty where the kernel has no seccomp. See Setup for the password, and Command for the flag.
std::string make_syscall_filter(pid_t spawner, std::uint64_t password, bool feigns_chmod);

}  // namespace grader
