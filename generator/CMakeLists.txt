add_component(generator diagnose faults order shrink suite)
target_precompile_headers(generator REUSE_FROM reference)
target_compile_options(generator PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(generator PUBLIC reference)
# The tables of faults take every condition's name for their own.
set_source_files_properties(faults/solution.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(BUILD_TESTING)
  add_component_tests(generator)
  # The naive simulator plays tens of millions of seconds.
  set_source_files_properties(tests/oracle_test.cpp PROPERTIES COMPILE_OPTIONS -O1
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
