# Static, stripped and never sanitized: its size is the least memory that any run is charged.
add_executable(spawner main.cpp start.cpp supervise.cpp
               ../meter.cpp ../processes.cpp ../protocol.cpp)
configure_source(spawner)
target_compile_options(spawner PRIVATE -fno-sanitize=all)
target_link_options(spawner PRIVATE -fno-sanitize=all -static -s -Wl,--gc-sections)
