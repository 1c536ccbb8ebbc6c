#pragma once

// Drives the real program as a user does.

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "tests/analysis/scratch.hpp"

namespace evenfield::testing {

using Words = std::vector<std::string>;
using Row = std::map<std::string, std::string>;

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

/// A folder in which commands are run.
class Terminal : public Scratch {
 public:
  /// Runs evenfield with arguments that are separated by spaces.
  [[nodiscard]] Outcome evenfield(const std::string& arguments) const;
  /// The same, but it must exit with 0. Returns what it printed.
  std::string succeed(const std::string& arguments) const;

  /// Starts any program; `finish` waits for it.
  [[nodiscard]] pid_t start(Words command) const;
  [[nodiscard]] Outcome finish(pid_t process) const;

  /// Each CSV file of a folder, by name.
  [[nodiscard]] std::map<std::string, std::string> tables_in(const std::string& folder) const;
  /// A plain CSV file's rows, by column name.
  [[nodiscard]] std::vector<Row> rows(const std::string& file) const;
};

/// The program's path, then the arguments.
Words command_line(const std::string& arguments);

inline bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace evenfield::testing
