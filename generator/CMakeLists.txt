add_component(generator diagnose faults order shrink suite)
target_link_libraries(generator PUBLIC reference)

if(BUILD_TESTING)
  add_component_tests(generator)
  # The naive simulator plays tens of millions of seconds.
  set_source_files_properties(tests/oracle_test.cpp PROPERTIES COMPILE_OPTIONS -O1
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
