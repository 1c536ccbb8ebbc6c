find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

add_library(evenfield_sim STATIC
  core/board.cpp
  core/footprints.cpp
  core/formation.cpp
  core/passage.cpp
  core/route_map.cpp
  core/shape.cpp
  core/sight.cpp
  core/slide.cpp
  referee/control.cpp
  referee/expression.cpp
  referee/modifiers.cpp
  referee/objectives.cpp
  referee/pushes.cpp
  referee/referee.cpp
  referee/roles.cpp
  referee/roll_off.cpp
  referee/setup.cpp
  referee/spoils.cpp
  referee/tally_range.cpp
  referee/tokens.cpp
  referee/triggers.cpp
  referee/verdict.cpp
  systems/saga/activation.cpp
  systems/saga/activation_phase.cpp
  systems/saga/boosts.cpp
  systems/saga/buildings.cpp
  systems/saga/combat.cpp
  systems/saga/describe.cpp
  systems/saga/disengagement.cpp
  systems/saga/melee.cpp
  systems/saga/movement.cpp
  systems/saga/muster.cpp
  systems/saga/orders.cpp
  systems/saga/play.cpp
  systems/saga/reactions.cpp
  systems/saga/shot.cpp
  systems/saga/system.cpp
  systems/saga/view.cpp
  systems/saga/wounds.cpp
  systems/warmachine/activation.cpp
  systems/warmachine/attack.cpp
  systems/warmachine/command.cpp
  systems/warmachine/damage_track.cpp
  systems/warmachine/describe.cpp
  systems/warmachine/harm.cpp
  systems/warmachine/magic.cpp
  systems/warmachine/movement.cpp
  systems/warmachine/muster.cpp
  systems/warmachine/play.cpp
  systems/warmachine/power_attacks.cpp
  systems/warmachine/strikes.cpp
  systems/warmachine/system.cpp
  systems/warmachine/tokens.cpp
  systems/warmachine/turn.cpp
  systems/warmachine/view.cpp
)
target_link_libraries(evenfield_sim PUBLIC fmt::fmt PRIVATE hwy::hwy)
evenfield_optimise_play(evenfield_sim)
set_source_files_properties(core/footprints.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
