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

  # The program of release 1.0, from git, is a client of today's libraries.
  set(release ${CMAKE_CURRENT_BINARY_DIR}/release)
  if(NOT EXISTS ${release}/cli AND NOT SNAKEJUDGE_SANITIZE)
    file(MAKE_DIRECTORY ${release})
    execute_process(COMMAND git archive 69ebfe5 cli COMMAND tar -xC ${release}
                    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} ERROR_QUIET)
  endif()
  file(GLOB release_sources ${release}/cli/*.cpp)
  if(release_sources)
    add_executable(release_program ${release_sources})
    # One name in help.cpp is taken in another file too.
    set_source_files_properties(${release}/cli/help.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    set_target_properties(release_program PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(release_program PRIVATE ${release} ${CMAKE_CURRENT_BINARY_DIR})
    target_sources(release_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded/built_in_suite.cpp
                                           ${CMAKE_CURRENT_BINARY_DIR}/embedded/built_in_rest.cpp)
    target_compile_definitions(release_program PRIVATE SNAKEJUDGE_VERSION="1.0.0")
    # It counts on <fmt/core.h> for more than newer versions give.
    target_compile_options(release_program PRIVATE -O0 -w "SHELL:-include fmt/ranges.h")
    target_link_libraries(release_program PRIVATE generator grader Boost::program_options)
    add_dependencies(cli_tests release_program)
    set(release_path $<TARGET_FILE:release_program>)
  endif()
  target_compile_definitions(cli_tests PRIVATE RELEASE_PROGRAM="${release_path}")

  # Two types of one name in different headers link without a word, and then crash. Here they meet.
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ../generator/*.h ../grader/*.h ../reference/*.h)
  list(FILTER headers EXCLUDE REGEX "/(tests|fuzz|spawner)/[^/]+$")
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  string(CONCAT includes ${headers})
  file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
  target_sources(cli_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
endif()
