find_package(CLI11 REQUIRED)

# All but main(), so that tests can reach it.
add_library(evenfield_cli STATIC
  arguments.cpp
  audit.cpp
  batch.cpp
  campaign_summary.cpp
  catalogue.cpp
  check.cpp
  command_lines.cpp
  compare.cpp
  difference_answers.cpp
  difference_tables.cpp
  failure.cpp
  figures.cpp
  grounds.cpp
  interrupt.cpp
  job_file.cpp
  job_forecast.cpp
  keeper.cpp
  merge.cpp
  play.cpp
  progress.cpp
  report/batch_report.cpp
  report/blocks.cpp
  report/replays.cpp
  report/report.cpp
  report/result_sections.cpp
  report/study_sections.cpp
  report/variant_sections.cpp
  run_tables.cpp
  runner.cpp
  show.cpp
  side_view.cpp
  solve.cpp
  solve_summary.cpp
  split_arguments.cpp
  study_frame.cpp
  summary.cpp
  terminal.cpp
  text.cpp
  train.cpp
  tune.cpp
  tune_summary.cpp
  usage.cpp
  verdict.cpp
)
target_link_libraries(evenfield_cli PUBLIC evenfield_analysis PRIVATE CLI11::CLI11)
# It runs once, and optimising CLI11 would double the time that this file takes to compile.
set_source_files_properties(split_arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(EVENFIELD_QUICK_BUILD)
  target_compile_options(evenfield_cli PRIVATE -O0)
endif()

add_executable(evenfield main.cpp)
target_link_libraries(evenfield PRIVATE evenfield_cli)
evenfield_optimise_whole(evenfield)
