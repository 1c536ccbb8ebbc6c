#include "cli/campaign_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "cli/figures.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

std::string first_side_score(const Totals& totals, Trait trait, bool labelled) {
  const std::vector<Side> sides = sides_by(totals, {trait});
  if (sides.empty()) {
    return "";
  }
  return (labelled ? sides.front().label + ' ' : "") +
         percent_with_doubt(sides.front().totals.score());
}

bool stages_agree_on(const Variant& campaign, const Parameter& parameter) {
  return std::ranges::all_of(campaign.stages, [&](const Variant& stage) {
    const auto other = std::ranges::find(stage.parameters, parameter.name, &Parameter::name);
    return other == stage.parameters.end() ||
           (other->value == parameter.value && other->default_value == parameter.default_value);
  });
}

}  // namespace

std::string campaign_headline(const Totals& totals) {
  const std::vector<Side> seats = sides_by(totals, {Trait::Seat});
  if (seats.empty() || totals.unfinished() == totals.games()) {
    return paragraph("No campaign was finished, so there is no telling who wins it.");
  }
  const SideTotals& first = seats.front().totals;
  const Estimate score = first.score();
  return paragraph(fmt::format(
      "On total VP, seat a scores {} (95% interval {} to {}), with a mean of {:.1f} VP to {:.1f}.",
      percent(score.value), percent(score.low), percent(score.high), first.points.mean(),
      seats.back().totals.points.mean()));
}

std::string stage_table(const RunResult& result) {
  if (result.stages.size() == 1) {
    return "";
  }
  TextTable table("lrrrrrl");
  table.add({"", "a's score", "a's VP", "b's VP", "draws", "first's score", "by role"});
  for (const StageResult& stage : std::span(result.stages).subspan(1)) {
    const Totals& totals = stage.totals;
    const std::vector<Side> seats = sides_by(totals, {Trait::Seat});
    const auto mean_points = [&](const Side& seat) {
      return with_doubt(bounded_mean(seat.totals.points, totals.point_bounds()));
    };
    table.add({stage.name, first_side_score(totals, Trait::Seat, false), mean_points(seats.front()),
               mean_points(seats.back()), frequency(seats.front().totals.draws, totals.games()),
               first_side_score(totals, Trait::Order, false),
               first_side_score(totals, Trait::Role, true)});
  }
  return table.text();
}

std::vector<Parameter> shared_parameters(const Variant& variant) {
  if (variant.stages.empty()) {
    return variant.parameters;
  }
  std::vector<Parameter> parameters;
  for (const Variant& stage : variant.stages) {
    for (Parameter parameter : stage.parameters) {
      if (!stages_agree_on(variant, parameter)) {
        parameter.name = fmt::format("{}.{}", stage.stage_name, parameter.name);
      }
      if (std::ranges::count(parameters, parameter.name, &Parameter::name) == 0) {
        parameters.push_back(std::move(parameter));
      }
    }
  }
  return parameters;
}

}  // namespace evenfield::cli
