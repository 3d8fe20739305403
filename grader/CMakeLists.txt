find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
# Through pkg-config, since yaml-cpp's CMake target has another name in each version.
pkg_check_modules(GRADER_LIBRARIES REQUIRED IMPORTED_TARGET libseccomp libxxhash yaml-cpp)
# Static if possible: few commands need them, and each shared library slows every start.
find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
find_library(Z_LIBRARY NAMES libz.a z REQUIRED)

add_component(grader os run compile judge judge/hints store warm stress package package/read export
              report)
embed_files(grader FUNCTION grader::language_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/compile
            FILES languages.yaml)
embed_files(grader FUNCTION grader::page_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/report/page
            FILES page.html page.css data.js failure.js grid.js overview.js)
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
file(GLOB java_server CONFIGURE_DEPENDS warm/java_server/*.java)
embed_files(grader FUNCTION grader::java_server_files
            BASE ${CMAKE_CURRENT_SOURCE_DIR}/warm/java_server FILES ${java_server})
target_link_libraries(grader PUBLIC Threads::Threads
                      PRIVATE PkgConfig::GRADER_LIBRARIES nlohmann_json::nlohmann_json
                              ${PUGIXML_LIBRARY} ${MINIZIP_LIBRARY} ${Z_LIBRARY})

if(BUILD_TESTING)
  add_component_tests(grader)
  add_fuzz_targets(grader)
  add_executable(misbehave tests/programs/misbehave.cpp)
  target_compile_options(misbehave PRIVATE -fno-sanitize=all)
  target_link_options(misbehave PRIVATE -fno-sanitize=all)
  add_dependencies(grader_tests misbehave)
  target_compile_definitions(grader_tests PRIVATE MISBEHAVE="$<TARGET_FILE:misbehave>")
endif()
