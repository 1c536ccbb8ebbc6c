#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/report/manifest.hpp"
#include "analysis/report/result_table.hpp"

namespace evenfield {

struct FileOptions {
  std::filesystem::path folder;
  IfExists if_exists = IfExists::Refuse;
  CsvStyle style = CsvStyle::Plain;
  bool per_game = false;
};

/// The CSV files, report.html and run.json of one command. Nothing can be seen in the folder until
/// `publish`.
class RunFiles {
 public:
  /// Claims the folder, or throws `InputError`.
  explicit RunFiles(const FileOptions& options);

  /// Comes before the rest. The study must outlive this.
  void begin(const Study& study);
  /// Throws if the disk plainly has no room for the results of so many games.
  void require_room(Count games) const;
  /// Copies the rows of earlier games to games.csv, if that was asked for, from their draft or the
  /// file that it became. Throws `InputError` if neither is as it was written.
  void take_up_games(const std::filesystem::path& folder, const std::string& draft, Extent extent);
  /// Streams a row for each cell to games.csv, if that was asked for.
  void add_game(Count game, std::span<const GameRecord> records);

  [[nodiscard]] ResultFolder& folder() { return folder_; }
  /// Null unless games.csv was asked for.
  [[nodiscard]] PendingFile* games_file() { return games_file_; }

  /// A further file, with the study's varied keys or with others.
  ResultTable add_table(std::string_view name, const std::vector<std::string>& columns);
  ResultTable add_table(std::string_view name, const std::vector<std::string>& columns,
                        const std::vector<std::string>& varied);

  /// Adds the files that every command writes. There is a result for each cell.
  void publish(const RunPlan& plan, const std::vector<RunResult>& results,
               const Provenance& provenance, std::string_view report);

 private:
  void start_games();
  void write_game(const Cell& cell, Count game, std::string_view stage, const Scenario& scenario,
                  const GameRecord& record);
  void write_outcomes(const RunPlan& plan, const std::vector<RunResult>& results);
  void write_scores(const RunPlan& plan, const std::vector<RunResult>& results);
  void write_endings(const std::vector<RunResult>& results);
  void write_rules(const std::vector<RunResult>& results);

  const Study* study_ = nullptr;
  CsvStyle style_;
  bool per_game_;
  ResultFolder folder_;
  PendingFile* games_file_ = nullptr;
  std::uint64_t games_header_size_ = 0;
  std::optional<ResultTable> games_;
  // Enough for every cell and stage, which share games.csv.
  std::vector<std::string> game_tallies_;
  std::size_t game_seats_ = 0;
};

}  // namespace evenfield
