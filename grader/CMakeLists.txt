find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
# Through pkg-config, since yaml-cpp's CMake target has another name in each version.
pkg_check_modules(GRADER_LIBRARIES REQUIRED IMPORTED_TARGET libseccomp libxxhash yaml-cpp)

add_component(grader os run compile judge stress package package/read report)
embed_files(grader FUNCTION grader::language_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/compile
            FILES languages.yaml)
add_subdirectory(run/spawner)
add_dependencies(grader spawner)
embed_files(grader FUNCTION grader::spawner_files BASE ${CMAKE_CURRENT_BINARY_DIR}/run/spawner
            FILES spawner)
target_link_libraries(grader PUBLIC Threads::Threads
                      PRIVATE PkgConfig::GRADER_LIBRARIES nlohmann_json::nlohmann_json)

if(BUILD_TESTING)
  add_component_tests(grader)
  add_executable(misbehave tests/programs/misbehave.cpp)
  target_compile_options(misbehave PRIVATE -fno-sanitize=all)
  target_link_options(misbehave PRIVATE -fno-sanitize=all)
  add_dependencies(grader_tests misbehave)
  target_compile_definitions(grader_tests PRIVATE MISBEHAVE="$<TARGET_FILE:misbehave>")
endif()
