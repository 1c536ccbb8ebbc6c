#include "analysis/report/run_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "analysis/report/game_words.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield {
namespace {

/// Calls `visit(cell, stage)` in the order of the rows.
template <class Visit>
void for_each_stage(const Study& study, const std::vector<RunResult>& results, Visit visit) {
  for (std::size_t cell = 0; cell < results.size(); ++cell) {
    for (const StageResult& stage : results[cell].stages) {
      visit(study.cells[cell], stage);
    }
  }
}

/// Calls `visit(by, side)` in the order of the rows.
template <class Visit>
void for_each_side(const RunPlan& plan, const Totals& totals, Visit visit) {
  for (const Grouping& grouping : plan.groupings) {
    for (const Side& side : sides_by(totals, grouping)) {
      visit(name_of(grouping), side);
    }
  }
}

void write_seat(CsvWriter& csv, const GameRecord& record, Seat seat, const Scenario& scenario,
                const std::vector<std::string>& tallies) {
  const SeatRecord& side = record.seats[seat];
  const bool plays = index_of(seat) < scenario.seat_count;
  csv.text(order_of(side));
  csv.text(plays && record.stages.empty() ? edge_names[index_of(side.edge)] : "");
  csv.text(role_of(side, scenario));
  if (plays && scenario.awards_vp) {
    csv.whole(side.points);
  } else {
    csv.blank();
  }
  for (const std::string& name : tallies) {
    const std::optional<std::size_t> tally = loader::position_in(scenario.tally_names, name);
    if (plays && tally) {
      csv.whole(side.tallies[static_cast<TallyId>(*tally)]);
    } else {
      csv.blank();
    }
  }
}

/// Hands `take` the file's bytes from `start` up to `end`, a piece at a time.
template <class Take>
void read_stretch(const std::filesystem::path& path, std::uint64_t start, std::uint64_t end,
                  Take take) {
  std::ifstream stream(path, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(start));
  std::string piece(1U << 16U, '\0');
  while (start < end && stream) {
    const std::uint64_t wanted = std::min<std::uint64_t>(piece.size(), end - start);
    stream.read(piece.data(), static_cast<std::streamsize>(wanted));
    const auto size = static_cast<std::size_t>(stream.gcount());
    take(std::string_view(piece).substr(0, size));
    start += size;
  }
}

}  // namespace

RunFiles::RunFiles(const FileOptions& options)
    : style_(options.style),
      per_game_(options.per_game),
      folder_(options.folder, options.if_exists) {}

void RunFiles::begin(const Study& study) {
  study_ = &study;
  if (per_game_) {
    start_games();
  }
}

void RunFiles::require_room(Count games) const {
  constexpr double least_for_a_report = 500'000;
  // A row has its names, and at least a comma for each cell.
  double bytes_of_a_game = 0;
  for (const Cell& cell : study_->cells) {
    const std::size_t rows = cell.variant.is_campaign() ? 1 + cell.variant.stages.size() : 1;
    const std::size_t row = cell.variant.name.size() + cell.recipe.label.size() +
                            (game_seats_ + 2) * 10 + game_seats_ * game_tallies_.size();
    bytes_of_a_game += per_game_ ? static_cast<double>(rows * row) : 0;
  }
  folder_.require_room(least_for_a_report + bytes_of_a_game * static_cast<double>(games));
}

void RunFiles::take_up_games(const std::filesystem::path& folder, const std::string& draft,
                             Extent extent) {
  if (games_file_ == nullptr) {
    return;
  }
  const std::filesystem::path published = folder / games_name;
  for (const std::filesystem::path& path :
       {draft.empty() ? published : folder / draft, published}) {
    Extent found;
    read_stretch(path, 0, extent.size, [&](std::string_view piece) { found.add(piece); });
    if (found == extent) {
      read_stretch(path, games_header_size_, extent.size,
                   [&](std::string_view piece) { games_file_->write(piece); });
      return;
    }
  }
  throw InputError(fmt::format("{} is missing, or has been changed since its games were played",
                               published.string()));
}

void RunFiles::add_game(Count game, std::span<const GameRecord> records) {
  for (std::size_t position = 0; games_ && position < records.size(); ++position) {
    const Cell& cell = study_->cells[position];
    const Match& match = *cell.variant.match;
    const GameRecord& record = records[position];
    write_game(cell, game, whole_stage, match.scenario(), record);
    for (const GameRecord& part : record.stages) {
      const Match::Stage& stage = match.stages()[part.stage];
      write_game(cell, game, stage.name, stage.match->scenario(), part);
    }
  }
}

void RunFiles::write_game(const Cell& cell, Count game, std::string_view stage,
                          const Scenario& scenario, const GameRecord& record) {
  CsvWriter& csv = games_->start_row(cell, stage);
  csv.whole(game).whole(record.rounds);
  csv.text(scenario.ending_names[index_of(record.ending)]).text(winner_of(record));
  for (const Seat seat : IdRange<Seat>(game_seats_)) {
    write_seat(csv, record, seat, scenario, game_tallies_);
  }
  games_->end_row();
}

ResultTable RunFiles::add_table(std::string_view name, const std::vector<std::string>& columns) {
  return add_table(name, columns, study_->varied);
}

ResultTable RunFiles::add_table(std::string_view name, const std::vector<std::string>& columns,
                                const std::vector<std::string>& varied) {
  return {folder_.add(name), style_, columns, varied};
}

void RunFiles::publish(const RunPlan& plan, const std::vector<RunResult>& results,
                       const Provenance& provenance, std::string_view report) {
  write_outcomes(plan, results);
  write_scores(plan, results);
  write_endings(results);
  write_rules(results);
  games_.reset();
  games_file_ = nullptr;
  folder_.add(report_name).write(report);
  folder_.publish(manifest_of(*study_, plan, results, provenance));
}

void RunFiles::start_games() {
  const auto make_room = [&](const Scenario& scenario) {
    game_seats_ = std::max<std::size_t>(game_seats_, scenario.seat_count);
    for (const std::string& name : scenario.tally_names) {
      loader::add_once(game_tallies_, name);
    }
  };
  for (const Match* match : matches_of(*study_)) {
    make_room(match->scenario());
    for (const Match::Stage& stage : match->stages()) {
      make_room(stage.match->scenario());
    }
  }
  std::vector<std::string> of_a_seat{"order", "edge", "role", "vp"};
  of_a_seat.insert(of_a_seat.end(), game_tallies_.begin(), game_tallies_.end());
  std::vector<std::string> columns{"game", "rounds", "ending", "winner"};
  for (const Seat seat : IdRange<Seat>(game_seats_)) {
    for (const std::string& column : of_a_seat) {
      columns.push_back(fmt::format("{}_{}", letter_of(seat), column));
    }
  }
  games_file_ = &folder_.add(games_name);
  games_.emplace(*games_file_, style_, columns, study_->varied);
  games_header_size_ = games_file_->extent().size;
}

void RunFiles::write_outcomes(const RunPlan& plan, const std::vector<RunResult>& results) {
  ResultTable table =
      add_table("outcomes.csv", {"by", "side", "games", "wins", "draws", "losses", "unfinished",
                                 "win_rate", "win_low", "win_high", "score", "score_low",
                                 "score_high", "mean_vp", "vp_low", "vp_high"});
  for_each_stage(*study_, results, [&](const Cell& cell, const StageResult& stage) {
    for_each_side(plan, stage.totals, [&](std::string_view by, const Side& side) {
      const SideTotals& totals = side.totals;
      CsvWriter& csv = table.start_row(cell, stage.name);
      csv.text(by).text(side.label).whole(totals.games());
      csv.whole(totals.wins).whole(totals.draws).whole(totals.losses).whole(totals.unfinished);
      csv.estimate(totals.win_rate()).estimate(totals.score());
      if (stage.totals.scenario().awards_vp) {
        csv.estimate(bounded_mean(totals.points, stage.totals.point_bounds()));
      } else {
        csv.blank().blank().blank();
      }
      table.end_row();
    });
  });
}

void RunFiles::write_scores(const RunPlan& plan, const std::vector<RunResult>& results) {
  ResultTable table = add_table("scores.csv", {"by", "side", "tally", "value", "games"});
  for_each_stage(*study_, results, [&](const Cell& cell, const StageResult& stage) {
    const Scenario& scenario = stage.totals.scenario();
    for_each_side(plan, stage.totals, [&](std::string_view by, const Side& side) {
      const auto write = [&](std::string_view tally, const Distribution& values) {
        for (const Distribution::Bin& bin : values.bins()) {
          table.start_row(cell, stage.name)
              .text(by)
              .text(side.label)
              .text(tally)
              .whole(bin.value)
              .whole(bin.count);
          table.end_row();
        }
      };
      if (scenario.awards_vp) {
        write("vp", side.totals.points);
      }
      for (std::size_t tally = 0; tally < scenario.tally_names.size(); ++tally) {
        write(scenario.tally_names[tally], side.totals.tallies[tally]);
      }
    });
  });
}

void RunFiles::write_endings(const std::vector<RunResult>& results) {
  ResultTable table = add_table("endings.csv", {"ending", "round", "games"});
  for_each_stage(*study_, results, [&](const Cell& cell, const StageResult& stage) {
    for (const auto& [when, games] : stage.totals.endings()) {
      const auto [ending, round] = when;
      CsvWriter& csv = table.start_row(cell, stage.name);
      csv.text(stage.totals.scenario().ending_names[index_of(ending)]).whole(round).whole(games);
      table.end_row();
    }
  });
}

void RunFiles::write_rules(const std::vector<RunResult>& results) {
  ResultTable table = add_table("rules.csv", {"rule", "result", "times", "games"});
  for_each_stage(*study_, results, [&](const Cell& cell, const StageResult& stage) {
    const Scenario& scenario = stage.totals.scenario();
    for (std::size_t rule = 0; rule < scenario.rule_names.size(); ++rule) {
      const RuleName& name = scenario.rule_names[rule];
      const RuleTotals& fired = stage.totals.rules()[rule];
      CsvWriter& csv = table.start_row(cell, stage.name);
      csv.text(name.rule).text(name.result).whole(fired.times).whole(fired.games);
      table.end_row();
    }
  });
}

}  // namespace evenfield
