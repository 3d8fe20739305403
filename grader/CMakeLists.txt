find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GRADER_LIBRARIES REQUIRED IMPORTED_TARGET libseccomp re2)
# Static if possible, since each shared library slows every start.
find_library(MD_LIBRARY NAMES libmd.a md REQUIRED)
find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
find_library(XXHASH_LIBRARY NAMES libxxhash.a xxhash REQUIRED)
find_library(YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp REQUIRED)
find_library(Z_LIBRARY NAMES libz.a z REQUIRED)

# Each of these folders includes only those before it. scripts/lint reads the order from here.
set(layers os run compile warm problem input judge formats model store grade stress gen check report)
add_component(grader ${layers} judge/hints input/ctd formats/kattis formats/write)
target_precompile_headers(grader PRIVATE ${common_headers})
target_compile_options(grader PRIVATE -pthread)
embed_files(grader FUNCTION grader::language_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/compile
            FILES languages.yaml)
embed_files(grader FUNCTION grader::page_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/report/page
            FILES frame.html page.html page.css data.js failure.js grid.js overview.js)
embed_files(grader FUNCTION grader::coverage_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/gen
            FILES coverage.inc coverage.py)
add_subdirectory(run/spawner)
add_dependencies(grader spawner)
embed_files(grader FUNCTION grader::spawner_files BASE ${CMAKE_CURRENT_BINARY_DIR}/run/spawner
            FILES spawner)
add_subdirectory(warm/fork_server)
add_dependencies(grader fork_server)
embed_files(grader FUNCTION grader::linked_files BASE ${CMAKE_CURRENT_BINARY_DIR}/warm/fork_server
            FILES snakejudge-fork-server.o)
embed_files(grader FUNCTION grader::python_server_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/warm
            FILES python_server.py)
embed_files(grader FUNCTION grader::node_server_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/warm
            FILES node_server.js)
file(GLOB java_server CONFIGURE_DEPENDS warm/java_server/*.java)
embed_files(grader FUNCTION grader::java_server_files
            BASE ${CMAKE_CURRENT_SOURCE_DIR}/warm/java_server FILES ${java_server})
target_link_libraries(grader PUBLIC Threads::Threads
                      PRIVATE PkgConfig::GRADER_LIBRARIES nlohmann_json::nlohmann_json Boost::headers
                              ${PUGIXML_LIBRARY} ${MINIZIP_LIBRARY} ${Z_LIBRARY}
                              ${UTF8PROC_LIBRARY} ${MD_LIBRARY} ${XXHASH_LIBRARY} ${YAML_LIBRARY})

if(BUILD_TESTING)
  add_component_tests(grader)
  add_fuzz_targets(grader)
  add_executable(misbehave tests/programs/misbehave.cpp)
  target_compile_options(misbehave PRIVATE -fno-sanitize=all)
  target_link_options(misbehave PRIVATE -fno-sanitize=all)
  add_dependencies(grader_tests misbehave)
  target_compile_definitions(grader_tests PRIVATE MISBEHAVE="$<TARGET_FILE:misbehave>")

  if(NOT SNAKEJUDGE_SANITIZE)
    # Apart from its folder's unit, so that the sanitized copy takes its place.
    set_source_files_properties(run/pool.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    add_executable(pool_threads_test tests/pool_test.cpp run/pool.cpp)
    target_compile_options(pool_threads_test PRIVATE -O0 -fsanitize=thread)
    target_link_options(pool_threads_test PRIVATE -fsanitize=thread -no-pie)
    target_link_libraries(pool_threads_test PRIVATE grader GTest::gtest_main)
    add_test(NAME Pool.UnderThreadSanitizer COMMAND pool_threads_test)
  endif()
endif()
