#pragma once

// Files appear whole or not at all, and never replace anything unasked.

#include <array>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <optional>
#include <string_view>

#include "analysis/report/disk.hpp"

namespace evenfield {

enum class IfExists : std::uint8_t { Refuse, Overwrite, Resume };

/// The start of a file, up to some size.
struct Extent {
  std::uint64_t size = 0;
  std::uint32_t checksum = 0;

  void add(std::string_view bytes);
  bool operator==(const Extent&) const = default;
};

/// A file that is written under a hidden name, and removed unless it is published.
class PendingFile {
 public:
  /// Throws `InputError` if nothing can be written there.
  explicit PendingFile(std::filesystem::path path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  [[nodiscard]] Extent extent() const { return extent_; }
  void write(std::string_view text);
  /// Gets it safely onto the disk, still under its hidden name.
  void sync();
  /// It will not be removed, as a checkpoint counts on it.
  void keep_draft() { is_kept_ = true; }
  void close();
  void publish();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
  Extent extent_;
  bool is_kept_ = false;
};

/// Makes any folders above a file that is to be written. Throws `InputError` if it may not be.
void make_way_for(const std::filesystem::path& path, IfExists if_exists);

/// Writes one file, and any folders above it. Throws `InputError` if it may not or cannot.
void write_file(const std::filesystem::path& path, std::string_view text, IfExists if_exists);

/// The file whose presence says that the others in its folder are whole and belong together.
inline constexpr std::string_view manifest_name = "run.json";

inline constexpr std::string_view report_name = "report.html";
inline constexpr std::string_view games_name = "games.csv";
inline constexpr std::string_view checkpoint_name = "checkpoint";
/// That of a run that is under way, or was killed. The folder's other files are not its own.
inline constexpr std::string_view running_checkpoint_name = "checkpoint.running";

/// All that a command may leave in its folder. The manifest is first, and so the first to be
/// removed.
inline constexpr std::array<std::string_view, 14> result_names{
    manifest_name, "outcomes.csv",    "scores.csv",  "endings.csv",     "rules.csv",
    games_name,    "differences.csv", "payoffs.csv", "equilibrium.csv", "best_responses.csv",
    "tuning.csv",  "findings.csv",    report_name,   checkpoint_name};

/// The files of one run, which are published together.
class ResultFolder {
 public:
  /// Throws `InputError` if the folder cannot be written, is in use, or holds results that must be
  /// kept.
  ResultFolder(std::filesystem::path path, IfExists if_exists);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool holds_results() const;
  /// Throws if the disk has fewer bytes free.
  void require_room(double bytes) const;

  PendingFile& add(std::string_view name);
  /// Those that killed runs have left.
  void remove_stray_drafts() const;
  /// Replaces every result of an earlier run. The manifest comes last.
  void publish(std::string_view manifest);

 private:
  std::filesystem::path path_;
  std::optional<FolderLock> lock_;
  std::deque<PendingFile> files_;  ///< The first is the manifest.
};

}  // namespace evenfield
