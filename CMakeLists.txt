cmake_minimum_required(VERSION 3.22)
project(snakejudge VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Test generator, stress tester and grader for contest problems")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(BUILD_TESTING "Build the tests" OFF)
option(CMAKE_UNITY_BUILD "Compile each folder of sources as one unit" ON)
option(SNAKEJUDGE_WERROR "Treat compiler warnings as errors" OFF)
option(SNAKEJUDGE_SANITIZE "Build with ASan and UBSan, ready for libFuzzer (needs clang++)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of the code waits for other programs, and -O2 takes half as long again to compile. The
# libraries that play Snake ask for it.
set(CMAKE_CXX_FLAGS_RELEASE "-O1")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 gives these falsely wherever it inlines std::string.
  add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overflow
                      -Wno-stringop-overread)
  # With 512 MiB before it first collects its garbage, g++ is a tenth faster.
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()

find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt 8 REQUIRED)
find_package(Threads REQUIRED)
if(BUILD_TESTING)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

include(scripts/cmake/Component.cmake)
include(scripts/cmake/Embed.cmake)
include(scripts/cmake/Sanitize.cmake)

add_subdirectory(reference)
add_subdirectory(generator)
add_subdirectory(grader)
add_subdirectory(cli)
