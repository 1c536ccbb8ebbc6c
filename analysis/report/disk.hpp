#pragma once

// What the standard library cannot do with files, for POSIX and for Windows.

#include <cstdio>
#include <filesystem>

namespace evenfield {

/// Returns whether all that has been written will now outlast a loss of power.
bool sync_to_disk(std::FILE* stream);

int process_id();

/// Keeps other processes out of a folder. The system lifts it if its holder dies.
class FolderLock {
 public:
  /// Throws `InputError` if another process has the folder, or it cannot be written.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace evenfield
