# Run as a script: writes OUTPUT, a C++ file whose FUNCTION returns the text of each of FILES. One
# that is under FOLDER goes by its path from there, and any other by its name.

set(entries "")
foreach(file IN LISTS FILES)
  cmake_path(IS_PREFIX FOLDER "${file}" is_under_folder)
  if(is_under_folder)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${FOLDER}" OUTPUT_VARIABLE path)
  else()
    cmake_path(GET file FILENAME path)
  endif()
  file(READ "${file}" text)
  string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Written by cmake/embed.cmake.

#include \"scenarios/loader/embedded.hpp\"

namespace evenfield {

std::vector<EmbeddedFile> ${FUNCTION}() {
  return {
${entries}  };
}

}  // namespace evenfield
")
