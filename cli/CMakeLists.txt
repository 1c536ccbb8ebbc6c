find_package(CLI11 REQUIRED)

# All but main(), so that tests can reach it.
add_library(evenfield_cli STATIC
  arguments.cpp
  catalogue.cpp
  check.cpp
  campaign_summary.cpp
  figures.cpp
  play.cpp
  progress.cpp
  show.cpp
  split_arguments.cpp
  summary.cpp
  text.cpp
  usage.cpp
)
target_link_libraries(evenfield_cli PUBLIC evenfield_analysis PRIVATE CLI11::CLI11)
# It runs once, and optimising CLI11 would double the time that this file takes to compile.
set_source_files_properties(split_arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(evenfield main.cpp)
target_link_libraries(evenfield PRIVATE evenfield_cli)
