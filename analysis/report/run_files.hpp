#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/batch/run.hpp"
#include "analysis/report/csv.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield {

struct FileOptions {
  std::filesystem::path folder;
  IfExists if_exists = IfExists::Refuse;
  CsvStyle style = CsvStyle::Plain;
  bool per_game = false;
};

/// The CSV files and run.json of one run. Nothing can be seen in the folder until `publish`.
class RunFiles {
 public:
  /// Claims the folder, or throws `InputError`. The variant must outlive this.
  RunFiles(const Variant& variant, const FileOptions& options);

  /// Streams a row to games.csv, if that was asked for.
  void add_game(Count game, const GameRecord& record);
  void publish(const RunPlan& plan, const RunResult& result);

 private:
  /// Leaves the header row open, for columns that depend on the scenario.
  CsvWriter start_file(std::string_view name, std::initializer_list<std::string_view> columns);
  CsvWriter& start_row(CsvWriter& csv, std::string_view stage) const;

  void start_games();
  void write_game(Count game, std::string_view stage, const Scenario& scenario,
                  const GameRecord& record);
  void write_outcomes(const RunPlan& plan, const RunResult& result);
  void write_scores(const RunPlan& plan, const RunResult& result);
  void write_endings(const RunResult& result);
  void write_rules(const RunResult& result);

  const Variant& variant_;
  const Match& match_;
  CsvStyle style_;
  ResultFolder folder_;
  std::optional<CsvWriter> games_;
  std::vector<std::string> game_tallies_;  ///< Those of every stage, which share games.csv.
};

}  // namespace evenfield
