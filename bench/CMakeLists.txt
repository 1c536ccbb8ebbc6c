find_package(benchmark REQUIRED)
find_package(Boost 1.74 REQUIRED)

add_executable(evenfield_bench dice.cpp geometry.cpp games.cpp)
target_link_libraries(evenfield_bench
  PRIVATE evenfield_analysis evenfield_scenarios Boost::headers benchmark::benchmark hwy::hwy)
if(NOT EVENFIELD_QUICK_BUILD)
  evenfield_optimise_whole(evenfield_bench)
endif()
