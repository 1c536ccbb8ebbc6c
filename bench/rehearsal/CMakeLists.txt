if(NOT evenfield_is_profiled)
  # Only so that the compiler and the linter keep seeing it.
  add_library(evenfield_rehearsal OBJECT main.cpp)
  target_link_libraries(evenfield_rehearsal PRIVATE evenfield_scenarios)
  return()
endif()

get_property(profiled GLOBAL PROPERTY evenfield_profiled_sources)
get_property(kernels GLOBAL PROPERTY evenfield_kernels)

# The counting code comes first, so that its copies of inline functions are the ones that run.
add_executable(evenfield_rehearsal ${profiled} ${kernels} main.cpp)
target_link_libraries(evenfield_rehearsal PRIVATE evenfield_loader fmt::fmt hwy::hwy)
target_link_options(evenfield_rehearsal PRIVATE -fprofile-generate)
set_target_properties(evenfield_rehearsal PROPERTIES UNITY_BUILD OFF CXX_COMPILER_LAUNCHER "")

# What g++ does before it adds its counters must be as in the real build. The rest can be skimped.
set(counting ${evenfield_play_options} ${evenfield_flow_warnings_off}
  -fprofile-generate -dumpdir ${evenfield_profile_folder}/
  --param=inline-unit-growth=0 --param=large-unit-insns=0 -fno-ipa-cp-clone
  -fno-ivopts -fno-tree-slp-vectorize -fno-tree-pre -fno-code-hoisting -fno-gcse
  -fno-schedule-insns2 -fno-tree-dominator-opts -fno-split-paths
  -fno-ira-share-spill-slots -fira-region=one)
set_source_files_properties(${profiled} PROPERTIES COMPILE_OPTIONS "${counting}")
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -O1)

list(TRANSFORM profiled APPEND .gcda OUTPUT_VARIABLE counts)
add_custom_command(
  OUTPUT ${evenfield_profile_stamp}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${counts}
  COMMAND evenfield_rehearsal
  COMMAND ${CMAKE_COMMAND} -E touch ${evenfield_profile_stamp}
  DEPENDS evenfield_rehearsal
  COMMENT "Playing the built-in scenarios, to see what is worth optimising"
  VERBATIM
)
add_custom_target(evenfield_profile DEPENDS ${evenfield_profile_stamp})
