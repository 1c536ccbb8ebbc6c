find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(evenfield_analysis STATIC
  batch/batch.cpp
  batch/grouping.cpp
  batch/run.cpp
  batch/totals.cpp
  check/holes.cpp
  check/score_space.cpp
  report/csv.cpp
  report/manifest.cpp
  report/output.cpp
  report/run_files.cpp
  report/table_picture.cpp
  report/transcript.cpp
  stats/distribution.cpp
  stats/interval.cpp
)
target_link_libraries(evenfield_analysis
  PUBLIC evenfield_scenarios evenfield_sim
  PRIVATE TBB::tbb nlohmann_json::nlohmann_json
)
set_source_files_properties(report/manifest.cpp PROPERTIES
  COMPILE_DEFINITIONS EVENFIELD_VERSION="${PROJECT_VERSION}"
)
