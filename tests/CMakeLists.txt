find_package(Catch2 REQUIRED)
include(Catch)

if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(evenfield_test_main INTERFACE)
  target_link_libraries(evenfield_test_main INTERFACE Catch2::Catch2WithMain)
else()
  add_library(evenfield_test_main STATIC support/main.cpp)
  target_link_libraries(evenfield_test_main PUBLIC Catch2::Catch2)
  target_compile_options(evenfield_test_main PRIVATE -O0)
endif()

# evenfield_add_tests(NAME SOURCES ... LIBRARIES ...) builds the program NAME_tests.
function(evenfield_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${given_SOURCES})
  target_link_libraries(${name}_tests PRIVATE evenfield_test_main ${given_LIBRARIES})
  target_compile_definitions(${name}_tests PRIVATE EVENFIELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The engine under test stays optimised; the tests themselves compile three times as fast so.
  target_compile_options(${name}_tests PRIVATE -O0)
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}: ")
endfunction()

add_subdirectory(sim)
add_subdirectory(agents)
add_subdirectory(scenarios)
add_subdirectory(analysis)
add_subdirectory(cli)
add_subdirectory(pages)
