find_package(Boost REQUIRED)

evenfield_add_tests(sim
  SOURCES board_test.cpp dice_test.cpp referee_test.cpp relic_hunt.cpp relic_hunt_test.cpp
  LIBRARIES evenfield_sim Boost::headers
)
