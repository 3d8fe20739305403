if(SNAKEJUDGE_SANITIZE AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "SNAKEJUDGE_SANITIZE needs -DCMAKE_CXX_COMPILER=clang++, for libFuzzer.")
endif()

# Sanitizes a library and whatever links it. The spawner and the fork server link none.
function(sanitize_component name)
  target_compile_definitions(${name} PUBLIC _GLIBCXX_ASSERTIONS SNAKEJUDGE_SANITIZE)
  target_compile_options(${name} PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all
                         -gline-tables-only PRIVATE -fsanitize=fuzzer-no-link)
  # Newer kernels may load a position-independent program where clang 14's ASan keeps its heap.
  target_link_options(${name} PUBLIC -fsanitize=address,undefined -no-pie)
  if(name MATCHES "^(reference|generator)$")
    # These play millions of games, so they are optimised and do not report each comparison.
    target_compile_options(${name} PRIVATE -O1 -fno-sanitize-coverage=trace-cmp,stack-depth)
  else()
    target_compile_options(${name} PRIVATE -O0)
  endif()
endfunction()

# The executable fuzz_NAME for each fuzz/NAME.cpp of the component. They link only in a sanitized
# build, but are defined in any, since the linter takes their flags from it.
function(add_fuzz_targets component)
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
    configure_source(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE ${component})
    target_compile_options(fuzz_${name} PRIVATE -O0)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzz_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
  endforeach()
endfunction()
