# Run as a script: writes OUTPUT, a C++ file that holds every .toml file under FOLDER.

file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*.toml")
list(SORT paths)

set(entries "")
foreach(path IN LISTS paths)
  file(READ "${FOLDER}/${path}" text)
  string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Written by cmake/embed.cmake.

#include \"scenarios/loader/embedded.hpp\"

std::vector<evenfield::EmbeddedFile> evenfield::embedded_files() {
  return {
${entries}  };
}
")
