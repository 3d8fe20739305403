# An object file, which the grader links into C and C++ programs. It must need no library.
add_executable(fork_server fork_server.cpp)
configure_source(fork_server)
set_target_properties(fork_server PROPERTIES OUTPUT_NAME snakejudge-fork-server SUFFIX .o)
target_compile_options(fork_server PRIVATE -O2 -g0 -fPIE -fno-lto -fno-sanitize=all -fno-builtin
                       -fno-exceptions -fno-stack-protector -fno-asynchronous-unwind-tables
                       -fno-profile-arcs)
target_link_options(fork_server PRIVATE -r -nostdlib -fno-sanitize=all)
