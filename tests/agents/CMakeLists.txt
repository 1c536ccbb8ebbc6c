find_package(hwy REQUIRED)

evenfield_add_tests(agents
  SOURCES games.cpp armies_test.cpp built_ins_test.cpp companies_test.cpp cookbook_test.cpp draw_test.cpp
    errands_test.cpp footprints_test.cpp kernel_test.cpp lookahead_test.cpp offensive_test.cpp parameters_test.cpp
    strength_test.cpp three_way_test.cpp warbands_test.cpp watching_test.cpp
  LIBRARIES evenfield_scenarios hwy::hwy)
