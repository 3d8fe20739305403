add_component(cli)
target_link_libraries(cli PUBLIC generator grader PRIVATE Boost::program_options)

set(data ${PROJECT_SOURCE_DIR}/data/snake/data)
file(GLOB suite CONFIGURE_DEPENDS
     ${data}/sample/*.in ${data}/sample/*.ans ${data}/secret/*.in ${data}/secret/*.ans)
embed_files(cli FUNCTION cli::built_in_suite BASE ${data} FILES ${suite})

add_executable(snakejudge main.cpp)
configure_source(snakejudge)
target_link_libraries(snakejudge PRIVATE cli)
set_target_properties(snakejudge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(BUILD_TESTING)
  add_component_tests(cli)
  add_dependencies(cli_tests snakejudge)
  target_compile_definitions(cli_tests PRIVATE SNAKEJUDGE="$<TARGET_FILE:snakejudge>"
                             TEST_CACHE_DIR="${CMAKE_CURRENT_BINARY_DIR}/cache")
endif()
