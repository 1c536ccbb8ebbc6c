#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/findings.hpp"
#include "cli/keeper.hpp"
#include "cli/progress.hpp"

namespace evenfield::cli {

/// The scenario with the request's settings.
Recipe base_recipe(const Request& request);

/// What the commands that play games share: the folder, the progress bar, interrupts and the exit
/// code.
class Runner {
 public:
  /// Claims the folder, or throws `InputError`. The request must outlive this.
  explicit Runner(const Request& request);
  /// The same, but with a checkpoint. `subject` has read every file that the results depend on.
  Runner(const Request& request, const Study& subject);

  /// For games that are played apart from `play`. `how_long` starts the notice of a long wait.
  RunHooks hooks(std::string how_long);

  /// `half_width` is as in `RunHooks`. The study and the followers must outlive this.
  const std::vector<RunResult>& play(const Study& study, const Followers& followers = {},
                                     std::function<double()> half_width = {});

  void clear_progress() { bar_.clear(); }

  /// Null without `--out`.
  RunFiles* files() { return files_ ? &*files_ : nullptr; }
  Keeper* keeper() { return keeper_ ? &*keeper_ : nullptr; }

  /// Publishes the files, and prints the summary, the time taken, the answer and any warnings.
  ExitCode finish(const Findings& findings);
  /// For a study that was interrupted before its first game.
  ExitCode finish_with_no_answer(Findings findings);

 private:
  const Request& request_;
  const std::atomic<bool>& interrupt_;
  std::optional<RunFiles> files_;
  std::optional<Keeper> keeper_;
  Followers followers_;
  ProgressBar bar_;
  const Study* study_ = nullptr;
  std::vector<RunResult> results_;
};

}  // namespace evenfield::cli
