#include "scenarios/loader/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "scenarios/loader/embedded.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield {
namespace loader {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_file = 1U << 18U;
constexpr std::array<std::string_view, 4> kind_words{"scenario", "rules", "force", "agent"};

BuiltIn describe(const EmbeddedFile& file) {
  const fs::path path(file.path);
  const Node root = parse_document(file.text, path.string());
  const FileKind kind = declared_kind(root).value_or(FileKind::Scenario);
  const bool stands_alone = kind == FileKind::Force || kind == FileKind::Agent;
  const fs::path name = stands_alone ? path.stem() : path.parent_path() / path.stem();
  return {kind,
          name.generic_string(),
          kind == FileKind::Agent ? "" : root.text_at("system"),
          root.text_at("description"),
          file.text,
          root.find("stage") != nullptr,
          root.find("group") != nullptr};
}

/// Each file is parsed when it is first asked for, as parsing them all would double start-up.
const BuiltIn& description_of(const EmbeddedFile& file) {
  static std::mutex mutex;
  static std::map<std::string_view, BuiltIn> by_path;
  const std::scoped_lock lock(mutex);
  auto found = by_path.find(file.path);
  if (found == by_path.end()) {
    found = by_path.emplace(file.path, describe(file)).first;
  }
  return found->second;
}

std::vector<BuiltIn> catalogue() {
  std::vector<BuiltIn> all;
  for (const EmbeddedFile& file : embedded_files()) {
    all.push_back(description_of(file));
  }
  std::ranges::sort(all, [](const BuiltIn& left, const BuiltIn& right) {
    return left.kind != right.kind ? left.kind < right.kind : left.name < right.name;
  });
  return all;
}

const BuiltIn* find_built_in(std::string_view name) {
  const std::string end_of_path = std::string(name) + ".toml";
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.ends_with(end_of_path) && description_of(file).name == name) {
      return &description_of(file);
    }
  }
  return nullptr;
}

Names built_in_names(std::optional<FileKind> kind) {
  Names names;
  for (const BuiltIn& built_in : catalogue()) {
    if (!kind || built_in.kind == *kind) {
      names.push_back(built_in.name);
    }
  }
  return names;
}

/// The .toml files that stand beside a missing one.
Names files_beside(const fs::path& path) {
  Names names;
  std::error_code error;
  fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error);
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    if (entry->path().filename().string().find(".toml") != std::string::npos) {
      names.push_back(entry->path().filename().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

[[noreturn]] void fail_missing(const Reference& reference, const fs::path& path,
                               std::optional<FileKind> expected) {
  const Names beside = files_beside(path);
  const Names built_in = built_in_names(expected);
  const std::string file_name = path.filename().string();
  if (!path.has_extension() && !contains(beside, file_name + ".toml")) {
    const std::string_view noun = expected ? noun_for(*expected) : "name";
    fail(reference.place,
         fmt::format("there is no built-in {} or file called {}{}", noun, in_quotes(reference.text),
                     suggestion(reference.text, built_in)));
  }
  std::optional<std::string> nearest = nearest_name(file_name, beside);
  if (nearest) {
    nearest = fs::path(reference.text).replace_filename(*nearest).string();
  } else {
    nearest = nearest_name(fs::path(reference.text).replace_extension().string(), built_in);
  }
  fail(reference.place, fmt::format("there is no file {}{}", in_quotes(path.string()),
                                    nearest ? "; did you mean " + in_quotes(*nearest) + "?" : ""));
}

Source read_file(const Reference& reference, std::optional<FileKind> expected) {
  const bool in_file = reference.place.line > 0;
  const fs::path folder = in_file ? fs::path(reference.place.file).parent_path() : fs::path();
  const fs::path path = folder / reference.text;
  std::error_code error;
  if (!fs::exists(path, error) && !error) {
    fail_missing(reference, path, expected);
  }
  if (fs::is_directory(path, error)) {
    fail(reference.place, in_quotes(path.string()) + " is a folder, not a file");
  }
  std::ifstream stream(path, std::ios::binary);
  std::string text(largest_file + 1, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!stream.is_open() || stream.bad()) {
    fail(reference.place, "cannot read " + in_quotes(path.string()));
  }
  text.resize(static_cast<std::size_t>(stream.gcount()));
  if (text.size() > largest_file) {
    fail(reference.place, fmt::format("{} is larger than {} KB, the most that a file may be",
                                      in_quotes(path.string()), largest_file / 1024));
  }
  const fs::path canonical = fs::canonical(path, error);
  return {path.stem().string(), path.string(), (error ? path : canonical).string(), text};
}

}  // namespace

Source Sources::open(const Reference& reference, std::optional<FileKind> expected) {
  if (reference.text.empty()) {
    fail(reference.place, "a name or a path is missing" + suggestion("", built_in_names(expected)));
  }
  Source source;
  if (const BuiltIn* built_in = find_built_in(reference.text)) {
    source = {built_in->name, built_in->name, built_in->name, std::string(built_in->text)};
  } else if (const auto lent = lent_.find(reference.text); lent != lent_.end()) {
    source = {fs::path(lent->first).stem().string(), lent->first, lent->first, lent->second};
  } else {
    source = read_file(reference, expected);
  }
  hash_ = hash_text(source.text, hash_);
  return source;
}

Source read_plain_file(const std::string& path) {
  std::error_code unreadable;  // Reported when the file is opened.
  if (!fs::exists(path, unreadable) && !unreadable) {
    const std::optional<std::string> nearest =
        nearest_name(fs::path(path).filename().string(), files_beside(path));
    fail({}, fmt::format("there is no file {}{}", in_quotes(path),
                         nearest ? "; did you mean " + in_quotes(*nearest) + "?" : ""));
  }
  return read_file({.text = path}, std::nullopt);
}

std::optional<FileKind> declared_kind(const Node& root) {
  const Node* kind = root.find("kind");
  if (kind == nullptr) {
    return std::nullopt;
  }
  const std::optional<std::size_t> position = position_in(names_of(kind_words), text_of(*kind));
  if (!position) {
    fail(kind->place, unknown("kind of file", kind->text, names_of(kind_words)));
  }
  return static_cast<FileKind>(*position);
}

std::string_view noun_for(FileKind kind) {
  return kind == FileKind::RuleSet ? "rule set" : kind_words[index_of(kind)];
}

bool is_built_in(std::string_view name) { return find_built_in(name) != nullptr; }

}  // namespace loader

std::vector<BuiltIn> built_ins() { return loader::catalogue(); }

BuiltIn built_in_named(std::string_view name) {
  if (const BuiltIn* built_in = loader::find_built_in(name)) {
    return *built_in;
  }
  throw InputError(loader::unknown("built-in", name, loader::built_in_names(std::nullopt)));
}

}  // namespace evenfield
