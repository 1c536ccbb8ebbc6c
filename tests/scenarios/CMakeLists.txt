evenfield_add_tests(loader
  SOURCES loader/expression_test.cpp loader/pack_blocks_test.cpp loader/scenario_file_test.cpp loader/sides_test.cpp
    loader/epic_test.cpp loader/flames_test.cpp loader/mordheim_test.cpp loader/offensive_test.cpp
    loader/sheet_test.cpp loader/warmachine_test.cpp
  LIBRARIES evenfield_scenarios
)
