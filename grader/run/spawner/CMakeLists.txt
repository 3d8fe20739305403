# Static, stripped and never sanitized: its size is the least memory that any run is charged.
add_executable(spawner main.cpp meter.cpp processes.cpp start.cpp supervise.cpp ../protocol.cpp)
configure_source(spawner)
target_compile_options(spawner PRIVATE -fno-sanitize=all)
target_link_options(spawner PRIVATE -fno-sanitize=all -static -s -Wl,--gc-sections)
