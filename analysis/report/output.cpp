#include "analysis/report/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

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

void require_free(const fs::path& path, IfExists if_exists) {
  std::error_code unreadable;  // Reported when the file is opened.
  if (!fs::exists(fs::symlink_status(path, unreadable))) {
    return;
  }
  if (!fs::is_regular_file(path, unreadable)) {
    throw InputError(fmt::format("{} exists and is not an ordinary file", path.string()));
  }
  if (if_exists == IfExists::Refuse) {
    throw InputError(
        fmt::format("{} already exists; add --overwrite to replace it", path.string()));
  }
}

}  // namespace

PendingFile::PendingFile(fs::path path)
    : path_(std::move(path)),
      draft_(path_.parent_path() / fmt::format(".{}.{}.part", path_.filename().string(), getpid())),
      stream_(std::fopen(draft_.c_str(), "wb")) {
  if (stream_ == nullptr) {
    throw InputError(fmt::format("cannot write {}: {}", path_.string(), last_error()));
  }
}

PendingFile::~PendingFile() {
  if (stream_ != nullptr) {
    std::fclose(stream_);
  }
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void PendingFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) {
    fail();
  }
}

void PendingFile::close() {
  if (stream_ == nullptr) {
    return;
  }
  if (std::fflush(stream_) != 0 || fsync(fileno(stream_)) != 0 ||
      std::fclose(std::exchange(stream_, nullptr)) != 0) {
    fail();
  }
}

void PendingFile::publish() {
  close();
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) {
    fail();
  }
}

void PendingFile::fail() const {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), last_error()));
}

void write_file(const fs::path& path, std::string_view text, IfExists if_exists) {
  if (!path.has_filename()) {
    throw InputError(fmt::format("\"{}\" is not the name of a file", path.string()));
  }
  require_free(path, if_exists);
  make_folder(path.parent_path());
  PendingFile file(path);
  file.write(text);
  file.publish();
}

ResultFolder::ResultFolder(fs::path path, IfExists if_exists) : path_(std::move(path)) {
  for (const std::string_view name : result_names) {
    require_free(path_ / name, if_exists);
  }
  make_folder(path_);
  // Opened now, so that a folder that cannot be written is found before any game is played.
  add(manifest_name);
}

PendingFile& ResultFolder::add(std::string_view name) { return files_.emplace_back(path_ / name); }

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
}

}  // namespace evenfield
