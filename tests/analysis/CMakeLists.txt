find_package(rapidcheck REQUIRED)

evenfield_add_tests(analysis
  SOURCES audit_test.cpp batch_test.cpp comparison_test.cpp holes_test.cpp paired_test.cpp patterns_test.cpp
    recording_test.cpp report_test.cpp solve_test.cpp stats_test.cpp tune_test.cpp
    fixtures_test.cpp properties_test.cpp ../sim/relic_hunt.cpp
  LIBRARIES evenfield_analysis rapidcheck
)
