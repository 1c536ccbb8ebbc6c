cmake_minimum_required(VERSION 3.25)
project(evenfield VERSION 0.1.0 LANGUAGES CXX)

option(EVENFIELD_TESTS "Build the tests" ON)
option(EVENFIELD_BENCH "Build the benchmarks" ON)
option(EVENFIELD_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
option(EVENFIELD_SANITIZE "Build with ASan and UBSan" OFF)
option(EVENFIELD_LTO "With g++, optimise a release across files" ON)

include(cmake/settings.cmake)

add_subdirectory(sim)
add_subdirectory(agents)
add_subdirectory(scenarios)
add_subdirectory(analysis)
add_subdirectory(cli)

if(EVENFIELD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(EVENFIELD_BENCH)
  add_subdirectory(bench)
endif()
