#include "analysis/report/study_files.hpp"

namespace evenfield {
namespace {

void write_payoffs(RunFiles& files, const Study& study, const std::vector<Solution>& solutions) {
  ResultTable table =
      files.add_table("payoffs.csv", {"metric", "a_choice", "b_choice", "value", "low", "high"});
  for (const Solution& solution : solutions) {
    for (std::size_t position = 0; position < study.cells.size(); ++position) {
      const Cell& cell = study.cells[position];
      CsvWriter& csv = table.start_row(cell, whole_stage);
      csv.text(payoff_names[index_of(solution.payoff)]).value(cell.values[0]).value(cell.values[1]);
      csv.estimate(solution.payoffs.front()[position]);
      table.end_row();
    }
  }
}

void write_equilibria(RunFiles& files, const Study& study, const std::vector<Axis>& axes,
                      const std::vector<Solution>& solutions) {
  // Its rows draw on every cell, so they belong to none.
  const Cell all{.recipe{.label = std::string(base_label)},
                 .variant{.name = study.cells.front().variant.name}};
  ResultTable table = files.add_table(
      "equilibrium.csv",
      {"metric", "seat", "choice", "probability", "value", "low", "high", "gap", "gap_high"}, {});
  for (const Solution& solution : solutions) {
    for (const Seat seat : IdRange<Seat>(solution.zero_sum ? axes.size() : 0)) {
      const Strategy& strategy = solution.zero_sum->strategies[index_of(seat)];
      for (std::size_t choice = 0; choice < strategy.mix.size(); ++choice) {
        CsvWriter& csv = table.start_row(all, whole_stage);
        csv.text(payoff_names[index_of(solution.payoff)]).text(std::string{letter_of(seat)});
        csv.value(axes[index_of(seat)].values[choice])
            .decimal(strategy.mix[choice])
            .estimate(strategy.worth[choice]);
        csv.decimal(solution.zero_sum->gap).decimal(solution.zero_sum->gap_high);
        table.end_row();
      }
    }
  }
}

void write_best_responses(RunFiles& files, const Study& study,
                          const std::vector<Solution>& solutions) {
  ResultTable table = files.add_table(
      "best_responses.csv", {"metric", "seat", "choice", "value", "low", "high", "clear"});
  for (const Solution& solution : solutions) {
    for (const BestResponse& response : solution.best_responses) {
      const Cell& cell = study.cells[response.cell];
      CsvWriter& csv = table.start_row(cell, whole_stage);
      csv.text(payoff_names[index_of(solution.payoff)]).text(std::string{letter_of(response.seat)});
      csv.value(cell.values[index_of(response.seat)]);
      csv.estimate(solution.payoffs[index_of(response.seat)][response.cell])
          .truth(response.is_clear);
      table.end_row();
    }
  }
}

}  // namespace

void write_differences(RunFiles& files, const Study& study, const std::vector<Difference>& rows) {
  ResultTable table = files.add_table(
      "differences.csv", {"by", "side", "metric", "base", "value", "difference", "low", "high",
                          "p_value", "survives", "games", "winner_changed"});
  for (const Difference& row : rows) {
    CsvWriter& csv = table.start_row(study.cells[row.cell], row.stage);
    csv.text(row.by).text(row.side).text(measure_names[index_of(row.measure)]);
    csv.decimal(row.contrast.base).decimal(row.contrast.value).estimate(row.contrast.difference);
    csv.scientific(row.contrast.p_value)
        .truth(row.survives)
        .whole(row.games)
        .whole(row.winner_changed);
    table.end_row();
  }
}

void write_solutions(RunFiles& files, const Study& study, const std::vector<Axis>& axes,
                     const std::vector<Solution>& solutions) {
  write_payoffs(files, study, solutions);
  write_equilibria(files, study, axes, solutions);
  write_best_responses(files, study, solutions);
}

void write_tuning(RunFiles& files, const Study& study, const Tuning& tuning) {
  ResultTable table = files.add_table(
      "tuning.csv", {"parameter", "default", "value", "metric", "target", "achieved", "low", "high",
                     "met", "target_metric", "tolerance", "miss", "miss_low", "miss_high"});
  const Cell& tuned = study.cells.back();
  for (std::size_t key = 0; key < study.varied.size(); ++key) {
    for (const Attainment& attainment : tuning.attainments) {
      const Target& target = attainment.target;
      CsvWriter& csv = table.start_row(tuned, target.metric.stage);
      csv.text(study.varied[key]).value(study.cells.front().values[key]).value(tuned.values[key]);
      csv.text(target.metric.text)
          .decimal(attainment.aim)
          .estimate(attainment.achieved)
          .truth(attainment.is_met);
      csv.text(target.other ? target.other->text : "")
          .decimal(target.tolerance)
          .estimate(attainment.miss);
      table.end_row();
    }
  }
}

}  // namespace evenfield
