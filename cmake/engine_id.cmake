# Run as a script: writes OUTPUT, a C++ file whose function returns a hash of the sources in FILES.

set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" hash)
  string(APPEND hashes "${hash}")
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING "${hash}" 0 16 hash)

file(WRITE "${OUTPUT}" "// Written by cmake/engine_id.cmake.

#include <string_view>

namespace evenfield {

std::string_view engine_id() { return \"${hash}\"; }

}  // namespace evenfield
")
