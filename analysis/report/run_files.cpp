#include "analysis/report/run_files.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "analysis/report/game_words.hpp"
#include "analysis/report/manifest.hpp"

namespace evenfield {
namespace {

constexpr std::string_view base_variant = "base";

/// Calls `visit(stage, by, side)` in the order of the rows.
template <class Visit>
void for_each_side(const RunPlan& plan, const RunResult& result, Visit visit) {
  for (const StageResult& stage : result.stages) {
    for (const Grouping& grouping : plan.groupings) {
      for (const Side& side : sides_by(stage.totals, grouping)) {
        visit(stage, name_of(grouping), side);
      }
    }
  }
}

}  // namespace

RunFiles::RunFiles(const Variant& variant, const FileOptions& options)
    : variant_(variant),
      match_(*variant.match),
      style_(options.style),
      folder_(options.folder, options.if_exists) {
  if (options.per_game) {
    start_games();
  }
}

void RunFiles::add_game(Count game, const GameRecord& record) {
  if (!games_) {
    return;
  }
  write_game(game, whole_stage, match_.scenario(), record);
  for (std::size_t position = 0; position < record.stages.size(); ++position) {
    const Match::Stage& stage = match_.stages()[position];
    write_game(game, stage.name, stage.match->scenario(), record.stages[position]);
  }
}

void RunFiles::write_game(Count game, std::string_view stage, const Scenario& scenario,
                          const GameRecord& record) {
  CsvWriter& csv = start_row(*games_, stage);
  csv.whole(game).whole(record.rounds);
  csv.text(scenario.ending_names[index_of(record.ending)]).text(winner_of(record));
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    const SeatRecord& side = record.seats[seat];
    csv.text(order_of(side)).text(record.stages.empty() ? edge_names[index_of(side.edge)] : "");
    csv.text(role_of(side, scenario));
    if (scenario.awards_vp) {
      csv.whole(side.points);
    } else {
      csv.blank();
    }
    for (const std::string& name : game_tallies_) {
      const auto tally = std::ranges::find(scenario.tally_names, name);
      if (tally != scenario.tally_names.end()) {
        csv.whole(side.tallies[static_cast<TallyId>(tally - scenario.tally_names.begin())]);
      } else {
        csv.blank();
      }
    }
  }
  csv.end_row();
}

void RunFiles::publish(const RunPlan& plan, const RunResult& result) {
  write_outcomes(plan, result);
  write_scores(plan, result);
  write_endings(result);
  write_rules(result);
  games_.reset();
  folder_.publish(manifest_of(variant_, plan, result));
}

CsvWriter RunFiles::start_file(std::string_view name,
                               std::initializer_list<std::string_view> columns) {
  CsvWriter csv(folder_.add(name), style_);
  csv.text("scenario").text("variant").text("stage");
  for (const std::string_view column : columns) {
    csv.text(column);
  }
  return csv;
}

CsvWriter& RunFiles::start_row(CsvWriter& csv, std::string_view stage) const {
  return csv.text(variant_.name).text(base_variant).text(stage);
}

void RunFiles::start_games() {
  CsvWriter& csv = games_.emplace(start_file("games.csv", {"game", "rounds", "ending", "winner"}));
  game_tallies_ = match_.scenario().tally_names;
  for (const Match::Stage& stage : match_.stages()) {
    for (const std::string& name : stage.match->scenario().tally_names) {
      if (std::ranges::count(game_tallies_, name) == 0) {
        game_tallies_.push_back(name);
      }
    }
  }
  std::vector<std::string> columns{"order", "edge", "role", "vp"};
  columns.insert(columns.end(), game_tallies_.begin(), game_tallies_.end());
  for (const Seat seat : IdRange<Seat>(match_.scenario().seat_count)) {
    for (const std::string& column : columns) {
      csv.text(fmt::format("{}_{}", letter_of(seat), column));
    }
  }
  csv.end_row();
}

void RunFiles::write_outcomes(const RunPlan& plan, const RunResult& result) {
  CsvWriter csv =
      start_file("outcomes.csv", {"by", "side", "games", "wins", "draws", "losses", "unfinished",
                                  "win_rate", "win_low", "win_high", "score", "score_low",
                                  "score_high", "mean_vp", "vp_low", "vp_high"});
  csv.end_row();
  for_each_side(plan, result, [&](const StageResult& stage, std::string_view by, const Side& side) {
    const SideTotals& totals = side.totals;
    start_row(csv, stage.name).text(by).text(side.label).whole(totals.games());
    csv.whole(totals.wins).whole(totals.draws).whole(totals.losses).whole(totals.unfinished);
    csv.estimate(totals.win_rate()).estimate(totals.score());
    if (stage.totals.scenario().awards_vp) {
      csv.estimate(bounded_mean(totals.points, stage.totals.point_bounds()));
    } else {
      csv.blank().blank().blank();
    }
    csv.end_row();
  });
}

void RunFiles::write_scores(const RunPlan& plan, const RunResult& result) {
  CsvWriter csv = start_file("scores.csv", {"by", "side", "tally", "value", "games"});
  csv.end_row();
  for_each_side(plan, result, [&](const StageResult& stage, std::string_view by, const Side& side) {
    const Scenario& scenario = stage.totals.scenario();
    const auto write = [&](std::string_view tally, const Distribution& values) {
      for (const Distribution::Bin& bin : values.bins()) {
        start_row(csv, stage.name).text(by).text(side.label).text(tally);
        csv.whole(bin.value).whole(bin.count).end_row();
      }
    };
    if (scenario.awards_vp) {
      write("vp", side.totals.points);
    }
    for (std::size_t tally = 0; tally < scenario.tally_names.size(); ++tally) {
      write(scenario.tally_names[tally], side.totals.tallies[tally]);
    }
  });
}

void RunFiles::write_endings(const RunResult& result) {
  CsvWriter csv = start_file("endings.csv", {"ending", "round", "games"});
  csv.end_row();
  for (const StageResult& stage : result.stages) {
    for (const auto& [when, games] : stage.totals.endings()) {
      const auto [ending, round] = when;
      start_row(csv, stage.name).text(stage.totals.scenario().ending_names[index_of(ending)]);
      csv.whole(round).whole(games).end_row();
    }
  }
}

void RunFiles::write_rules(const RunResult& result) {
  CsvWriter csv = start_file("rules.csv", {"rule", "result", "times", "games"});
  csv.end_row();
  for (const StageResult& stage : result.stages) {
    const Scenario& scenario = stage.totals.scenario();
    for (std::size_t rule = 0; rule < scenario.rule_names.size(); ++rule) {
      const RuleName& name = scenario.rule_names[rule];
      const RuleTotals& fired = stage.totals.rules()[rule];
      start_row(csv, stage.name).text(name.rule).text(name.result);
      csv.whole(fired.times).whole(fired.games).end_row();
    }
  }
}

}  // namespace evenfield
