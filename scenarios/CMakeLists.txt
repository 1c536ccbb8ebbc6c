find_package(tomlplusplus REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)

# Apart from the code that it calls, which bench/rehearsal has its own build of.
add_library(evenfield_loader OBJECT
  loader/agent_file.cpp
  loader/campaign_file.cpp
  loader/compiler.cpp
  loader/composition.cpp
  loader/deployment_block.cpp
  loader/dice_table_blocks.cpp
  loader/document.cpp
  loader/draw_block.cpp
  loader/encoding.cpp
  loader/epic/army_blocks.cpp
  loader/epic/army_file.cpp
  loader/epic/award_blocks.cpp
  loader/epic/epic_variant.cpp
  loader/epic/system_file.cpp
  loader/fields.cpp
  loader/flames/arsenal.cpp
  loader/flames/basket_blocks.cpp
  loader/flames/company_blocks.cpp
  loader/flames/company_file.cpp
  loader/flames/flames_variant.cpp
  loader/flames/ground_blocks.cpp
  loader/flames/offensive_blocks.cpp
  loader/flames/support_blocks.cpp
  loader/flames/system_file.cpp
  loader/journey_blocks.cpp
  loader/layout_shift.cpp
  loader/length_block.cpp
  loader/loader.cpp
  loader/mordheim/armoury.cpp
  loader/mordheim/capability_blocks.cpp
  loader/mordheim/mordheim_variant.cpp
  loader/mordheim/neutral_blocks.cpp
  loader/mordheim/system_file.cpp
  loader/mordheim/warband_file.cpp
  loader/objective_blocks.cpp
  loader/parameter_block.cpp
  loader/parameters.cpp
  loader/pick_blocks.cpp
  loader/prize_blocks.cpp
  loader/push_block.cpp
  loader/reserve_blocks.cpp
  loader/result_blocks.cpp
  loader/role_blocks.cpp
  loader/roll_text.cpp
  loader/rule_blocks.cpp
  loader/saga/battle_board.cpp
  loader/saga/force_file.cpp
  loader/saga/rosters.cpp
  loader/saga/saga_variant.cpp
  loader/saga/system_file.cpp
  loader/saga/traits.cpp
  loader/scatter_blocks.cpp
  loader/scenario_file.cpp
  loader/sheet/cells.cpp
  loader/sheet/columns.cpp
  loader/sheet/grid.cpp
  loader/sheet/sheet_reader.cpp
  loader/sheet/sheet_writer.cpp
  loader/sides.cpp
  loader/solved_blocks.cpp
  loader/sources.cpp
  loader/system_support.cpp
  loader/systems.cpp
  loader/term.cpp
  loader/terrain_blocks.cpp
  loader/token_blocks.cpp
  loader/tokens.cpp
  loader/trigger_blocks.cpp
  loader/warmachine/arms.cpp
  loader/warmachine/army_file.cpp
  loader/warmachine/system_file.cpp
  loader/warmachine/warmachine_variant.cpp
  loader/wording.cpp
)
file(GLOB_RECURSE built_in_files CONFIGURE_DEPENDS *.toml)
evenfield_embed(evenfield_loader embedded_files ${CMAKE_CURRENT_SOURCE_DIR} ${built_in_files})
target_link_libraries(evenfield_loader
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus FastFloat::fast_float)
# Files are read once a run: more than enough for a prompt start would only slow the build.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT EVENFIELD_QUICK_BUILD)
  target_compile_options(evenfield_loader PRIVATE -O1)
elseif(NOT EVENFIELD_FUZZ)
  target_compile_options(evenfield_loader PRIVATE -O0)
endif()

add_library(evenfield_scenarios STATIC $<TARGET_OBJECTS:evenfield_loader>)
target_link_libraries(evenfield_scenarios
  PUBLIC evenfield_agents evenfield_sim PRIVATE tomlplusplus::tomlplusplus)
