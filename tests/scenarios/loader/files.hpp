#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "scenarios/loader/loader.hpp"

namespace evenfield::test {

/// The message of the `InputError` that the action throws.
template <class Action>
std::string complaint_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

inline const saga::Ruleset& rules_of(const Variant& variant) {
  return std::get<saga::Ruleset>(variant.rules);
}
inline const Scenario& scenario_of(const Variant& variant) { return *rules_of(variant).scenario; }

/// A temporary folder of files to load.
class Files {
 public:
  Files() { std::filesystem::create_directories(folder_); }
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::string write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = folder_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
    return path.string();
  }

  /// Writes `mine.toml`, in which `text` starts on line 3.
  std::string extending(const std::string& parent, const std::string& text) const {
    return write("mine.toml", "format = 1\nextends = \"" + parent + "\"\n" + text);
  }

  Variant load(const std::string& text, const std::vector<Setting>& settings = {}) const {
    return load_variant(extending("saga/sacred-ground", text), settings);
  }

 private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                  ("evenfield-files-" + std::to_string(std::random_device()()));
};

}  // namespace evenfield::test
