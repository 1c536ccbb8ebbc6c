evenfield_add_tests(analysis
  SOURCES batch_test.cpp holes_test.cpp report_test.cpp stats_test.cpp
  LIBRARIES evenfield_analysis
)
