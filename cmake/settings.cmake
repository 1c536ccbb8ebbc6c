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
  # For the loops that are marked `omp simd`. It needs no library.
  add_compile_options(-fopenmp-simd)
  if(EVENFIELD_SANITIZE)
    # UBSan's checks on every use of a pointer double the time to compile. ASan still catches null
    # and overruns; misaligned and wrongly cast pointers go unchecked.
    add_compile_options(-fsanitize=address,undefined -fno-sanitize=null,object-size,alignment,vptr
      -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
  endif()
  if(EVENFIELD_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
  endif()
elseif(MSVC)
  add_compile_options(/utf-8 /bigobj /fp:precise)
endif()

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
