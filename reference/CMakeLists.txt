add_component(reference replay)
target_precompile_headers(reference PRIVATE ${common_headers})
target_compile_options(reference PRIVATE $<$<CONFIG:Release>:-O2>)
embed_files(reference FUNCTION snake::replay_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/replay
            FILES page.html player.css recording.js board.js player.js)

if(BUILD_TESTING)
  add_component_tests(reference)
  add_fuzz_targets(reference)
endif()
