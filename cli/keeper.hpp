#pragma once

#include <string>
#include <vector>

#include "analysis/saved/checkpoint.hpp"
#include "analysis/saved/counts.hpp"
#include "cli/arguments.hpp"

namespace evenfield::cli {

/// Keeps a command's checkpoint, and takes up the games of the run that it resumes or the shards
/// that it merges.
class Keeper {
 public:
  /// `subject` has read every file that the results depend on. Throws `InputError` if the earlier
  /// games are not of the same run. The request and the files must outlive this.
  Keeper(const Request& request, const Study& subject, RunFiles& files);

  /// Comes after `RunFiles::begin`.
  void restore(std::vector<RunResult>& results, const Followers& followers);
  /// Saves if it is time to.
  void consider(const std::vector<RunResult>& results, const Followers& followers);
  /// Adds the checkpoint to the files that are about to be published.
  void finish(const std::vector<RunResult>& results, const Followers& followers);

  [[nodiscard]] const std::vector<std::string>& search() const { return checkpoint_.search; }
  void save_search(const std::vector<std::string>& search);

 private:
  void require_same_run(const Checkpoint& saved, const std::string& folder) const;
  void take_up(Checkpoint saved, const std::filesystem::path& folder,
               std::vector<RunResult>& results, const Followers& followers);
  void note(const std::vector<RunResult>& results, const Followers& followers);
  void save();

  const Request& request_;
  RunFiles& files_;
  Checkpoint checkpoint_;
  std::optional<Checkpoint> resumed_;
  double next_save_ = 0;  ///< In seconds of play.
};

}  // namespace evenfield::cli
