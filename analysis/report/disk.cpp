#include "analysis/report/disk.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <system_error>

#include "scenarios/loader/loader.hpp"

namespace evenfield {
namespace {

constexpr int lock_is_taken = -2;

#ifdef _WIN32

int open_locked(const std::filesystem::path& path) {
  int descriptor = -1;
  _wsopen_s(&descriptor, path.c_str(), _O_RDWR | _O_CREAT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
  return descriptor < 0 && errno == EACCES && std::filesystem::exists(path) ? lock_is_taken
                                                                            : descriptor;
}

void remove_locked(const std::filesystem::path& path, int descriptor) {
  _close(descriptor);
  _wunlink(path.c_str());
}

#else

bool is_still_called(const std::filesystem::path& path, int descriptor) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

int open_locked(const std::filesystem::path& path) {
  constexpr mode_t for_everyone = 0666;
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, for_everyone);
  if (descriptor < 0) {
    return descriptor;
  }
  // Some clusters' file systems have no locks at all, and a run must go on there without one.
  const bool is_held = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (is_held || !is_still_called(path, descriptor)) {
    close(descriptor);
    return lock_is_taken;
  }
  return descriptor;
}

void remove_locked(const std::filesystem::path& path, int descriptor) {
  unlink(path.c_str());
  close(descriptor);
}

#endif

}  // namespace

#ifdef _WIN32
bool sync_to_disk(std::FILE* stream) {
  return std::fflush(stream) == 0 && _commit(_fileno(stream)) == 0;
}
int process_id() { return _getpid(); }
#else
bool sync_to_disk(std::FILE* stream) {
  return std::fflush(stream) == 0 && fsync(fileno(stream)) == 0;
}
int process_id() { return getpid(); }
#endif

FolderLock::FolderLock(const std::filesystem::path& folder)
    : path_(folder / ".lock"), descriptor_(open_locked(path_)) {
  if (descriptor_ == lock_is_taken) {
    throw InputError(fmt::format(
        "another run is writing to {}; wait for it, or choose another folder", folder.string()));
  }
  if (descriptor_ < 0) {
    throw InputError(fmt::format("cannot write to the folder {}: {}", folder.string(),
                                 std::generic_category().message(errno)));
  }
}

FolderLock::~FolderLock() { remove_locked(path_, descriptor_); }

}  // namespace evenfield
