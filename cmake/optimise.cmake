# How the code that plays games is optimised. docs/performance.md says what each step gains.

if(EVENFIELD_LTO AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  set(evenfield_is_optimised_whole ON)
  if(EVENFIELD_PROFILE AND NOT CMAKE_CROSSCOMPILING)
    set(evenfield_is_profiled ON)
  endif()
endif()

set(evenfield_bold_inlining
  --param=max-inline-insns-auto=300 --param=max-inline-insns-single=400
  --param=inline-unit-growth=400 --param=large-function-growth=400
  --param=early-inlining-insns=60 --param=large-function-insns=12000
  --param=large-stack-frame=20000 --param=inline-min-speedup=2)
# Most loops run a handful of times, too few to repay a vector prologue or a call to memset.
set(evenfield_play_options -O3 ${evenfield_bold_inlining}
  -fvect-cost-model=very-cheap -fno-tree-loop-distribute-patterns)

# With a profile g++ copies paths that can never be taken, and then warns of what is on them.
set(evenfield_flow_warnings_off -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow)

set(evenfield_profile_folder ${PROJECT_BINARY_DIR}/profile)
set(evenfield_profile_stamp ${evenfield_profile_folder}/rehearsed)

# What a profile would turn on, and which gains nothing on such short loops.
set(evenfield_needless_with_profile
  -fno-unroll-loops -fno-split-loops -fno-unswitch-loops -fno-tracer -fno-tree-slp-vectorize)

set(evenfield_engine_object ${PROJECT_BINARY_DIR}/engine${CMAKE_CXX_OUTPUT_EXTENSION})

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

# Puts in `result` one file that includes the given ones, to be compiled with the profile.
function(evenfield_join_for_profile result target)
  # g++ matches a profile to its code by file name, so both builds must read the very same file.
  set(joined ${evenfield_profile_folder}/${target}.cpp)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
  list(JOIN includes "" includes)
  file(GENERATE OUTPUT ${joined} CONTENT "${includes}")
  set_property(GLOBAL APPEND PROPERTY evenfield_profiled_sources ${joined})
  set(guided -fprofile-use -fprofile-correction -dumpdir ${evenfield_profile_folder}/
    ${evenfield_needless_with_profile} ${evenfield_flow_warnings_off})
  set_source_files_properties(${joined} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    OBJECT_DEPENDS ${evenfield_profile_stamp} COMPILE_OPTIONS "${guided}")
  set(${result} ${joined} PARENT_SCOPE)
endfunction()

# evenfield_add_play_library(NAME SOURCES ... KERNELS ... [USES LIBRARY]). A kernel is a file of
# Highway's, which cannot be joined to others. It gets no profile, as only one of its versions would
# be seen to run.
function(evenfield_add_play_library target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "USES" "SOURCES;KERNELS")
  list(TRANSFORM given_SOURCES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  list(TRANSFORM given_KERNELS PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set_source_files_properties(${given_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  if(NOT evenfield_is_optimised_whole)
    add_library(${target} STATIC ${given_SOURCES} ${given_KERNELS})
    target_link_libraries(${target} PUBLIC ${given_USES} fmt::fmt PRIVATE hwy::hwy)
    return()
  endif()

  if(evenfield_is_profiled)
    evenfield_join_for_profile(given_SOURCES ${target} ${given_SOURCES})
    set_property(GLOBAL APPEND PROPERTY evenfield_kernels ${given_KERNELS})
  endif()
  add_library(${target}_code OBJECT ${given_SOURCES} ${given_KERNELS})
  target_link_libraries(${target}_code PRIVATE fmt::fmt hwy::hwy)
  target_compile_options(${target}_code PRIVATE ${evenfield_play_options} -flto)
  if(evenfield_is_profiled)
    # A compiler cache would not see the profile change.
    set_target_properties(${target}_code PROPERTIES CXX_COMPILER_LAUNCHER "")
    add_dependencies(${target}_code evenfield_profile)
  endif()
  set_property(GLOBAL APPEND PROPERTY evenfield_engine_objects $<TARGET_OBJECTS:${target}_code>)
  set_property(GLOBAL APPEND PROPERTY evenfield_engine_parts ${target}_code)
  add_library(${target} ALIAS evenfield_engine)
endfunction()

if(evenfield_is_optimised_whole)
  add_library(evenfield_engine INTERFACE)
  target_link_libraries(evenfield_engine INTERFACE fmt::fmt hwy::hwy)
  # As an option it comes first, so that its copies of inline functions are the ones that run.
  set(unless_whole $<$<NOT:$<BOOL:$<TARGET_PROPERTY:EVENFIELD_WHOLE>>>:${evenfield_engine_object}>)
  target_link_options(evenfield_engine INTERFACE ${unless_whole})
  set_target_properties(evenfield_engine PROPERTIES INTERFACE_LINK_DEPENDS ${unless_whole})
endif()

# Games spend their time in small functions that cross files, so a program is optimised as a whole.
function(evenfield_optimise_whole program)
  if(NOT evenfield_is_optimised_whole)
    return()
  endif()
  get_property(objects GLOBAL PROPERTY evenfield_engine_objects)
  get_property(parts GLOBAL PROPERTY evenfield_engine_parts)
  target_link_options(${program} PRIVATE -flto=auto ${evenfield_bold_inlining} ${objects})
  set_target_properties(${program} PROPERTIES EVENFIELD_WHOLE ON LINK_DEPENDS "${objects}")
  add_dependencies(${program} ${parts})
endfunction()

# The tests would each wait a minute for that, so they share one object. It plays a fifth slower.
function(evenfield_link_engine)
  if(NOT evenfield_is_optimised_whole)
    return()
  endif()
  get_property(objects GLOBAL PROPERTY evenfield_engine_objects)
  get_property(parts GLOBAL PROPERTY evenfield_engine_parts)
  # g++ 12 crashes if it divides this link into parts.
  add_custom_command(
    OUTPUT ${evenfield_engine_object}
    COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -flto -flto-partition=none -flinker-output=nolto-rel
            ${evenfield_bold_inlining} ${objects} -o ${evenfield_engine_object}
    DEPENDS ${parts} ${objects}
    COMMENT "Linking the rules and the agents for the tests"
    COMMAND_EXPAND_LISTS VERBATIM
  )
  add_custom_target(evenfield_engine_link DEPENDS ${evenfield_engine_object})
  # Ninja knows from the file alone, and can then compile other things meanwhile.
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    add_dependencies(evenfield_engine evenfield_engine_link)
  endif()
endfunction()
