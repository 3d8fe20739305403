add_component(cli snake)
target_precompile_headers(cli REUSE_FROM grader)
# As the headers were compiled.
target_compile_options(cli PRIVATE -pthread)
target_link_libraries(cli PUBLIC generator grader PRIVATE Boost::program_options)

# The built-in package, in two parts so that grading need not pick out the cases.
set(package ${PROJECT_SOURCE_DIR}/data/snake)
set(data ${package}/data)
file(GLOB suite CONFIGURE_DEPENDS
     ${data}/sample/*.in ${data}/sample/*.ans ${data}/secret/*.in ${data}/secret/*.ans)
embed_files(cli FUNCTION cli::built_in_suite BASE ${data} FILES ${suite})
file(GLOB rest CONFIGURE_DEPENDS LIST_DIRECTORIES false RELATIVE ${package}
     ${package}/problem_statement/* ${package}/input_validators/* ${package}/submissions/*/*
     ${data}/*/*.desc)
# Not what editors leave behind.
list(FILTER rest EXCLUDE REGEX "/[.#]|~$")
embed_files(cli FUNCTION cli::built_in_rest BASE ${package} FILES problem.yaml .timelimit ${rest})

file(GLOB_RECURSE starter CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/starter/*)
list(FILTER starter EXCLUDE REGEX "/[.#][^/]*$|~$|/starter/data/")
embed_files(cli FUNCTION cli::starter_files BASE ${PROJECT_SOURCE_DIR}/data/starter FILES ${starter})
file(GLOB_RECURSE types CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/starter-types/*)
list(FILTER types EXCLUDE REGEX "/[.#][^/]*$|~$")
embed_files(cli FUNCTION cli::starter_types BASE ${PROJECT_SOURCE_DIR}/data/starter-types FILES ${types})

add_executable(snakejudge main.cpp)
configure_source(snakejudge)
target_link_libraries(snakejudge PRIVATE cli)
set_target_properties(snakejudge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(snakejudge PRIVATE SNAKEJUDGE_VERSION="${PROJECT_VERSION}")

add_subdirectory(install)

if(BUILD_TESTING)
  find_package(nlohmann_json REQUIRED)
  add_component_tests(cli)
  add_executable(snake_validator ${package}/input_validators/validate.cpp)
  add_dependencies(cli_tests snakejudge snake_validator)
  target_compile_definitions(cli_tests PRIVATE SNAKEJUDGE="$<TARGET_FILE:snakejudge>"
                             TEST_CACHE_DIR="${CMAKE_CURRENT_BINARY_DIR}/cache")
  target_compile_definitions(cli_tests PRIVATE SNAKE_VALIDATOR="$<TARGET_FILE:snake_validator>")
  target_link_libraries(cli_tests PRIVATE nlohmann_json::nlohmann_json ${PUGIXML_LIBRARY})
  target_compile_definitions(cli_tests PRIVATE CMAKE="${CMAKE_COMMAND}"
                             BUILD_DIR="${PROJECT_BINARY_DIR}")

  # Two types of one name in different headers link without a word, and then crash. Here they meet.
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ../generator/*.h ../grader/*.h ../reference/*.h)
  list(FILTER headers EXCLUDE REGEX "/(tests|fuzz|spawner)/[^/]+$")
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  string(CONCAT includes ${headers})
  file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
  target_sources(cli_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
endif()
