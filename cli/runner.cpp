#include "cli/runner.hpp"

#include <fmt/format.h>

#include "cli/failure.hpp"
#include "cli/interrupt.hpp"
#include "cli/report/report.hpp"
#include "cli/study_frame.hpp"
#include "cli/summary.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

void warn_of_unfinished_cells(const Study& study, const std::vector<RunResult>& results) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> labels;
  for (std::size_t cell = 0; cell < results.size(); ++cell) {
    if (results[cell].whole().often_unfinished()) {
      labels.push_back(study.cells[cell].recipe.label);
    }
  }
  if (const std::size_t count = labels.size(); count > most_named) {
    labels.resize(most_named);
    labels.push_back(counted(count - most_named, "other variant"));
  }
  if (!labels.empty()) {
    complain(fmt::format(
        "warning: over 5% of the games were unfinished in {}, so their rates say little",
        listed(labels)));
  }
}

std::string how_long_for(const Study& study, const RunPlan& plan) {
  const std::string variants = counted(study.cells.size(), "variant");
  return plan.precision
             ? fmt::format("{} to this precision, if the games are even, will take", variants)
             : fmt::format("{} of {} will take", variants, counted(games_expected(plan), "game"));
}

std::string closing_text(const Answer& answer) {
  const std::string settings =
      answer.settings.empty() ? "" : fmt::format("  {}\n\n", answer.settings);
  return answer.paragraphs.empty() ? "" : '\n' + settings + text_of(answer.paragraphs);
}

}  // namespace

Recipe base_recipe(const Request& request) {
  return {std::string(base_label), request.operands.front(), request.settings};
}

Runner::Runner(const Request& request) : request_(request), interrupt_(catch_interrupts()) {
  if (request.out) {
    files_.emplace(
        FileOptions{*request.out, request.if_exists, request.csv_style, request.per_game});
  }
}

Runner::Runner(const Request& request, const Study& subject) : Runner(request) {
  if (files_) {
    keeper_.emplace(request, subject, *files_);
  }
}

RunHooks Runner::hooks(std::string how_long) {
  RunHooks hooks{.interrupt = &interrupt_};
  if (!request_.quiet) {
    hooks.on_progress = [this, how_long = std::move(how_long), forecast = TimeForecast()](
                            Count played, Count expected) mutable {
      if (const std::optional<double> left = forecast.update(played, expected, bar_.seconds());
          left && !how_long.empty()) {
        bar_.clear();
        complain(fmt::format("estimated time: {} about {}", how_long, duration_text(*left)));
      }
      bar_.update(played, expected);
    };
  }
  return hooks;
}

const std::vector<RunResult>& Runner::play(const Study& study, const Followers& followers,
                                           std::function<double()> half_width) {
  study_ = &study;
  followers_ = followers;
  if (files_) {
    files_->begin(study);
    files_->require_room(request_.plan.precision ? 0 : games_expected(request_.plan));
  }
  std::vector<RunResult> earlier = empty_results(matches_of(study), files_.has_value());
  RunHooks all = hooks(study.cells.size() > 1 ? how_long_for(study, request_.plan) : "");
  all.half_width = std::move(half_width);
  all.finds_patterns = files_.has_value();
  all.on_game = [&](Count game, std::span<const GameRecord> records) {
    if (files_) {
      files_->add_game(game, records);
    }
    followers.add(records);
  };
  if (keeper_) {
    keeper_->restore(earlier, followers);
    all.after_game = [&](const std::vector<RunResult>& so_far) {
      keeper_->consider(so_far, followers);
    };
  }
  bar_.restart();
  results_ = play_study(study, request_.plan, std::move(all), std::move(earlier));
  bar_.clear();
  return results_;
}

ExitCode Runner::finish_with_no_answer(Findings findings) {
  findings.answer = {{std::string(nothing_played)}};
  return finish(findings);
}

ExitCode Runner::finish(const Findings& findings) {
  const std::optional<Count> search_games = findings.search_games;
  if (keeper_) {
    keeper_->finish(results_, followers_);
  }
  if (files_) {
    const Played played{request_, *study_, results_, findings};
    files_->publish(request_.plan, results_,
                    {request_.command->name, search_games, verdict_of(played)},
                    page::html_of(report_on(played)));
  }
  const RunResult& first = results_.front();
  if (!request_.quiet) {
    const std::string time_taken =
        fmt::format("{} in {}", search_games ? "The fresh seeds were played" : "Played",
                    duration_text(first.seconds));
    fmt::print("{}\n{}.{}\n{}", findings.summary,
               findings.time_taken.empty() ? time_taken : findings.time_taken,
               files_
                   ? fmt::format(" The files are in {}; open {} there.", *request_.out, report_name)
                   : "",
               closing_text(findings.answer));
    std::fflush(stdout);  // So that a warning comes last, where it is seen.
  }
  if (const Shard shard = request_.plan.shard; shard.of > 1 && !request_.quiet) {
    fmt::print("\nThis is only shard {} of {}; `evenfield merge` joins them.\n", shard.number,
               shard.of);
  }
  if (results_.size() == 1) {
    warn_of_unfinished(first.whole());
  } else {
    warn_of_unfinished_cells(*study_, results_);
  }
  if (!first.complete) {
    complain(fmt::format("interrupted after {}; the results are incomplete{}",
                         counted(first.whole().games() + search_games.value_or(0), "game"),
                         keeper_ ? ", and --resume goes on from them" : ""));
    return ExitCode::Interrupted;
  }
  return ExitCode::Done;
}

}  // namespace evenfield::cli
