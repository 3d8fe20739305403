# Settings for every target that ships.
function(configure_source target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  if(SNAKEJUDGE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Parsing these is a third of the build. `scripts/lint FILE` goes without, so it finds a missing
# #include.
set(common_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional>
    <set> <string> <vector> <fmt/format.h>)

# Compiles the sources of each folder as one unit, which spares instantiating the same templates
# for each file. So two files of a folder cannot give one name to different private things.
function(group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# A library of the .cpp files in the current folder and in the named subfolders.
function(add_component name)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${patterns})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  group_by_folder(${name} ${sources})
  configure_source(${name})
  target_link_libraries(${name} PUBLIC fmt::fmt)
  if(SNAKEJUDGE_SANITIZE)
    sanitize_component(${name})
  endif()
endfunction()

# The executable NAME_tests, from the .cpp files in the component's tests/ folder.
function(add_component_tests name)
  file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp)
  add_executable(${name}_tests ${sources})
  # Each file has a namespace of its own name, since several make one unit.
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
  target_link_libraries(${name}_tests PRIVATE ${name} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name}_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_precompile_headers(${name}_tests PRIVATE ${common_headers} <gmock/gmock.h>)
  # Optimising GoogleTest's macros takes longer than running the tests.
  target_compile_options(${name}_tests PRIVATE -O0)
  # The DISABLED_ ones are surveys that give the figures in the docs.
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       TEST_FILTER "-*.DISABLED_*" PROPERTIES TIMEOUT 600)
endfunction()
