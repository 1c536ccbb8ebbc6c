find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(PkgConfig REQUIRED)
pkg_check_modules(clp REQUIRED IMPORTED_TARGET clp)
find_package(ZLIB REQUIRED)
find_package(cereal REQUIRED)
find_path(EVENFIELD_MUSTACHE_DIR kainjow/mustache.hpp REQUIRED)
find_file(EVENFIELD_CHART_JS chart.min.js REQUIRED
  PATHS /usr/share/javascript/chart.js ${PROJECT_SOURCE_DIR}/node_modules/chart.js/dist
  DOC "Chart.js 3, which every report holds a copy of")

add_library(evenfield_analysis STATIC
  audit/audit.cpp
  audit/balance.cpp
  audit/finding.cpp
  audit/plans.cpp
  audit/remedy.cpp
  audit/rules.cpp
  audit/settings.cpp
  audit/survey.cpp
  audit/trials.cpp
  batch/batch.cpp
  batch/cores.cpp
  batch/grouping.cpp
  batch/highlights.cpp
  batch/measure.cpp
  batch/patterns.cpp
  batch/run.cpp
  batch/totals.cpp
  check/holes.cpp
  check/score_space.cpp
  cluster/dealer.cpp
  cluster/link.cpp
  cluster/messages.cpp
  cluster/worker.cpp
  page/html.cpp
  page/json.cpp
  page/layout.cpp
  page/packing.cpp
  page/recording.cpp
  report/combined_files.cpp
  report/csv.cpp
  report/disk.cpp
  report/manifest.cpp
  report/output.cpp
  report/piece_words.cpp
  report/result_table.cpp
  report/run_files.cpp
  report/study_files.cpp
  report/table_picture.cpp
  report/transcript.cpp
  saved/checkpoint.cpp
  saved/counts.cpp
  solve/matrix_game.cpp
  solve/payoffs.cpp
  solve/solution.cpp
  stats/distribution.cpp
  stats/interval.cpp
  stats/paired_sample.cpp
  stats/significance.cpp
  study/axis.cpp
  study/comparison.cpp
  study/named_side.cpp
  study/study.cpp
  train/ascent.cpp
  train/training.cpp
  tune/search.cpp
  tune/space.cpp
  tune/surface.cpp
  tune/target.cpp
  tune/tuning.cpp
)
target_link_libraries(evenfield_analysis
  PUBLIC evenfield_scenarios evenfield_sim
  PRIVATE TBB::tbb nlohmann_json::nlohmann_json Eigen3::Eigen PkgConfig::clp ZLIB::ZLIB
    cereal::cereal
)
if(EVENFIELD_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(EVENFIELD_MPI AND MPI_FOUND)
  target_link_libraries(evenfield_analysis PRIVATE MPI::MPI_CXX)
  target_compile_definitions(evenfield_analysis PRIVATE EVENFIELD_WITH_MPI)
endif()

# A run may go on only with the code that began it.
file(GLOB_RECURSE engine_files CONFIGURE_DEPENDS
  ../sim/*.?pp ../agents/*.?pp ../scenarios/loader/*.?pp batch/*.?pp tune/*.?pp)
add_custom_command(
  OUTPUT engine_id.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${engine_files}" -DOUTPUT=engine_id.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/engine_id.cmake
  DEPENDS ${engine_files} ${PROJECT_SOURCE_DIR}/cmake/engine_id.cmake
  COMMENT "Hashing the engine"
  VERBATIM
)
target_sources(evenfield_analysis PRIVATE engine_id.cpp)
set_source_files_properties(engine_id.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(evenfield_analysis SYSTEM PRIVATE ${EVENFIELD_MUSTACHE_DIR})
file(GLOB web_files CONFIGURE_DEPENDS page/web/*.css page/web/*.js page/web/*.mustache)
evenfield_embed(evenfield_analysis web_files ${CMAKE_CURRENT_SOURCE_DIR}/page/web
  ${web_files} ${EVENFIELD_CHART_JS})
set_source_files_properties(report/manifest.cpp PROPERTIES
  COMPILE_DEFINITIONS EVENFIELD_VERSION="${PROJECT_VERSION}"
)
# Vector code would add up in an order that depends on the processor, and so might a search's path.
target_compile_definitions(evenfield_analysis PRIVATE EIGEN_DONT_VECTORIZE)
# The tests of its statistics need it optimised; the other builds for checking do not.
if(EVENFIELD_QUICK_BUILD AND NOT EVENFIELD_TESTS)
  target_compile_options(evenfield_analysis PRIVATE -O0)
endif()
