#include "analysis/report/output.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "scenarios/loader/loader.hpp"

namespace evenfield {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

void make_folder(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) {
    fs::create_directories(path, error);
  }
  if (error) {
    throw InputError(fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
  }
}

void require_free(const fs::path& path, IfExists if_exists, std::string_view advice = "") {
  std::error_code unreadable;  // Reported when the file is opened.
  if (!fs::exists(fs::symlink_status(path, unreadable))) {
    return;
  }
  if (!fs::is_regular_file(path, unreadable)) {
    throw InputError(fmt::format("{} exists and is not an ordinary file", path.string()));
  }
  if (if_exists == IfExists::Refuse) {
    throw InputError(
        fmt::format("{} already exists; add --overwrite to replace it{}", path.string(), advice));
  }
}

/// In a container every run may have the same process id, and a killed run's draft must be spared.
fs::path unused_draft_for(const fs::path& path) {
  std::error_code unreadable;  // Reported when the file is opened.
  for (int number = process_id();; ++number) {
    fs::path draft =
        path.parent_path() / fmt::format(".{}.{}.part", path.filename().string(), number);
    if (!fs::exists(draft, unreadable)) {
      return draft;
    }
  }
}

bool is_a_draft(const std::string& name) {
  return name.ends_with(".part") && std::ranges::any_of(result_names, [&](std::string_view result) {
           return name.starts_with(fmt::format(".{}.", result));
         });
}

}  // namespace

void Extent::add(std::string_view bytes) {
  size += bytes.size();
  checksum = static_cast<std::uint32_t>(
      crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

PendingFile::PendingFile(fs::path path)
    : path_(std::move(path)),
      draft_(unused_draft_for(path_)),
      stream_(std::fopen(draft_.string().c_str(), "wb")) {
  if (stream_ == nullptr) {
    throw InputError(fmt::format("cannot write {}: {}", path_.string(), last_error()));
  }
}

PendingFile::~PendingFile() {
  if (stream_ != nullptr) {
    std::fclose(stream_);
  }
  if (std::error_code ignored; !is_kept_) {
    fs::remove(draft_, ignored);
  }
}

void PendingFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) {
    fail();
  }
  if (!text.empty()) {
    extent_.add(text);
  }
}

void PendingFile::sync() {
  if (!sync_to_disk(stream_)) {
    fail();
  }
}

void PendingFile::close() {
  if (stream_ == nullptr) {
    return;
  }
  sync();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) {
    fail();
  }
}

void PendingFile::publish() {
  close();
  fs::rename(draft_, path_);
}

void PendingFile::fail() const {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), last_error()));
}

void make_way_for(const fs::path& path, IfExists if_exists) {
  if (!path.has_filename()) {
    throw InputError(fmt::format("\"{}\" is not the name of a file", path.string()));
  }
  require_free(path, if_exists);
  make_folder(path.parent_path());
}

void write_file(const fs::path& path, std::string_view text, IfExists if_exists) {
  make_way_for(path, if_exists);
  PendingFile file(path);
  file.write(text);
  file.publish();
}

ResultFolder::ResultFolder(fs::path path, IfExists if_exists) : path_(std::move(path)) {
  make_folder(path_);
  lock_.emplace(path_);
  constexpr std::string_view or_resume = ", or --resume to go on with its run";
  require_free(path_ / running_checkpoint_name, if_exists, or_resume);
  const bool can_resume = fs::exists(path_ / checkpoint_name);
  for (const std::string_view name : result_names) {
    require_free(path_ / name, if_exists, can_resume ? or_resume : "");
  }
  // Opened now, so that a folder that cannot be written is found before any game is played.
  add(manifest_name);
}

bool ResultFolder::holds_results() const {
  return std::ranges::any_of(result_names,
                             [&](std::string_view name) { return fs::exists(path_ / name); });
}

void ResultFolder::require_room(double bytes) const {
  constexpr double megabyte = 1e6;
  std::error_code unknown;
  const auto available = static_cast<double>(fs::space(path_, unknown).available);
  if (!unknown && available < bytes) {
    throw std::runtime_error(
        fmt::format("the results need at least {:.0f} MB, and the disk of {} has {:.0f} MB free",
                    bytes / megabyte, path_.string(), available / megabyte));
  }
}

PendingFile& ResultFolder::add(std::string_view name) { return files_.emplace_back(path_ / name); }

void ResultFolder::remove_stray_drafts() const {
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const fs::path name = entry.path().filename();
    const auto is_it = [&](const PendingFile& own) { return own.draft().filename() == name; };
    if (is_a_draft(name.string()) && std::ranges::none_of(files_, is_it)) {
      fs::remove(entry.path());
    }
  }
}

void ResultFolder::publish(std::string_view manifest) {
  files_.front().write(manifest);
  // A full disk must show itself while the earlier results are still there.
  for (PendingFile& file : files_) {
    file.close();
  }
  for (const std::string_view name : result_names) {
    fs::remove(path_ / name);
  }
  while (!files_.empty()) {
    files_.back().publish();
    files_.pop_back();
  }
  fs::remove(path_ / running_checkpoint_name);
  remove_stray_drafts();
  lock_.reset();
}

}  // namespace evenfield
