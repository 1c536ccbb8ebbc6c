evenfield_add_tests(cli
  SOURCES allies_test.cpp audit_test.cpp batch_test.cpp commands_test.cpp league_test.cpp
    install_test.cpp long_run_test.cpp pack_test.cpp
    program.cpp run_test.cpp studies_test.cpp
    three_way_test.cpp train_test.cpp verdict_test.cpp
  LIBRARIES evenfield_cli
)
add_dependencies(cli_tests evenfield)
target_compile_definitions(cli_tests PRIVATE
  EVENFIELD_PROGRAM="$<TARGET_FILE:evenfield>" EVENFIELD_BUILD_DIR="${PROJECT_BINARY_DIR}")
