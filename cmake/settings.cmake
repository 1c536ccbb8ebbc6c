if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${EVENFIELD_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

include_directories(${PROJECT_SOURCE_DIR})

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Designated initialisers leave members at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers)
  # A fused multiply-add rounds differently, so results would depend on the processor.
  add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
  if(EVENFIELD_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
  endif()
  if(EVENFIELD_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
  endif()
elseif(MSVC)
  add_compile_options(/utf-8 /bigobj /fp:precise)
endif()

# Games spend their time in small functions that cross files, so the program is optimised as a
# whole. Fat objects let the tests link without waiting for that.
function(evenfield_optimise_play target)
  set(bold_inlining
    --param=max-inline-insns-auto=120 --param=max-inline-insns-single=400
    --param=inline-unit-growth=400 --param=large-function-growth=400
    --param=early-inlining-insns=60 --param=large-function-insns=12000
    --param=large-stack-frame=20000 --param=inline-min-speedup=2)
  # Most loops run a handful of times, too few to repay a vector prologue or a call to memset.
  set(short_loops -fvect-cost-model=very-cheap -fno-tree-loop-distribute-patterns)
  if(EVENFIELD_LTO AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    target_compile_options(${target} PRIVATE
      -O3 -flto -ffat-lto-objects ${bold_inlining} ${short_loops})
    target_link_options(${target} INTERFACE
      $<IF:$<BOOL:$<TARGET_PROPERTY:EVENFIELD_QUICK_LINK>>,-fno-lto,-flto=auto> ${bold_inlining})
  endif()
endfunction()

# evenfield_embed(TARGET FUNCTION FOLDER FILE...) builds files into a target, as embed.cmake says.
function(evenfield_embed target function folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${ARGN}"
            -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding the files of ${folder}"
    VERBATIM
  )
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
