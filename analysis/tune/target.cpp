#include "analysis/tune/target.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/study/axis.hpp"
#include "analysis/study/named_side.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield {
namespace {

constexpr double usual_rate_tolerance = 0.02;
constexpr double usual_vp_tolerance = 0.1;

[[noreturn]] void reject_target(std::string_view text, std::string_view cause) {
  throw InputError(fmt::format("--target {}: {}", text, cause));
}

/// `0.5` or `1/3`.
std::optional<double> number_or_fraction_in(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<double> above = number_in(text.substr(0, slash));
  const double below =
      slash == std::string_view::npos ? 1 : number_in(text.substr(slash + 1)).value_or(0);
  return above && below != 0 ? std::optional(*above / below) : std::nullopt;
}

Metric parse_metric(std::string_view written, std::string_view target, const Match& whole,
                    const loader::Names& cast) {
  Metric metric{.text = std::string(loader::trimmed(written))};
  const std::size_t dot = metric.text.rfind('.');
  if (dot == std::string::npos) {
    reject_target(target,
                  loader::in_quotes(metric.text) + " is not SIDE.COLUMN, such as first.score");
  }
  metric.side = metric.text.substr(0, dot);
  const Match* match = &whole;
  for (const Match::Stage& stage : whole.stages()) {
    if (metric.text.starts_with(stage.name + '.') && dot > stage.name.size()) {
      metric.stage = stage.name;
      metric.side.erase(0, stage.name.size() + 1);
      match = stage.match.get();
    }
  }
  const loader::Names sides = side_names(*match);
  if (!loader::contains(sides, metric.side) && !loader::contains(cast, metric.side)) {
    reject_target(target, loader::unknown("side", metric.side, sides));
  }
  const std::string column = metric.text.substr(dot + 1);
  const loader::Names columns = loader::names_of(measure_names);
  const std::optional<std::size_t> measure = loader::position_in(columns, column);
  if (!measure) {
    reject_target(target, loader::unknown("column", column, columns));
  }
  metric.measure = static_cast<Measure>(*measure);
  if (metric.measure == Measure::MeanVp && !match->scenario().awards_vp) {
    reject_target(target, "the scenario awards no VP");
  }
  return metric;
}

}  // namespace

Target parse_target(std::string_view text, std::optional<double> tolerance, const Match& match,
                    const std::vector<std::string>& cast) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    reject_target(text, "write METRIC=VALUE, such as first.score=0.5");
  }
  Target target{parse_metric(text.substr(0, equals), text, match, cast)};
  const bool is_vp = target.metric.measure == Measure::MeanVp;
  std::string_view aim = text.substr(equals + 1);
  if (const std::size_t tilde = aim.find('~'); tilde != std::string_view::npos) {
    tolerance = number_in(aim.substr(tilde + 1));
    if (!tolerance || *tolerance <= 0) {
      reject_target(text, "the tolerance after ~ must be a number above 0");
    }
    aim = aim.substr(0, tilde);
  }
  target.tolerance = tolerance.value_or(is_vp ? usual_vp_tolerance : usual_rate_tolerance);

  if (const std::optional<double> value = number_or_fraction_in(aim)) {
    target.value = *value;
    if (!is_vp && (*value < 0 || *value > 1)) {
      reject_target(text, "a rate is a fraction from 0 to 1, such as 0.5");
    }
    return target;
  }
  if (aim.find_first_not_of("0123456789.,%+-/ ") == std::string_view::npos) {
    reject_target(text, "the value must be a number such as 0.5, or another metric");
  }
  target.other = parse_metric(aim, text, match, cast);
  if (is_vp != (target.other->measure == Measure::MeanVp)) {
    reject_target(text, "VP cannot be matched with a rate");
  }
  return target;
}

std::optional<Estimate> estimate_of(const Metric& metric, const RunResult& result) {
  const auto stage = std::ranges::find(result.stages, metric.stage, &StageResult::name);
  const std::optional<NamedSide> side =
      stage == result.stages.end() ? std::nullopt : find_side(stage->totals, metric.side);
  return side ? std::optional(estimate_of(metric.measure, side->totals, stage->totals))
              : std::nullopt;
}

Gauge::Gauge(const Match& match, const std::vector<Target>& targets)
    : match_(&match),
      targets_(&targets),
      samples_(targets.size(), PairedSample(SideTotals::whole_share)),
      unfinished_(match.stages().size() + 1) {}

std::optional<int> Gauge::parts_in(const GameRecord& game, const Metric& metric) const {
  const auto parts = [&](const GameRecord& record, const Scenario& scenario) {
    const std::optional<Seat> seat = find_seat(record, scenario, metric.side);
    return seat ? std::optional(parts_of(metric.measure, record, *seat, scenario.side_count()))
                : std::nullopt;
  };
  for (const GameRecord& part : game.stages) {
    if (const Match::Stage& stage = match_->stages()[part.stage]; stage.name == metric.stage) {
      return parts(part, stage.match->scenario());
    }
  }
  return metric.stage == whole_stage ? parts(game, match_->scenario()) : std::nullopt;
}

void Gauge::add(const GameRecord& game) {
  ++games_;
  unfinished_.front() += game.leaders.empty() ? 1 : 0;
  for (const GameRecord& part : game.stages) {
    unfinished_[part.stage + 1] += part.leaders.empty() ? 1U : 0U;
  }
  for (std::size_t position = 0; position < samples_.size(); ++position) {
    const Target& target = (*targets_)[position];
    samples_[position].add(target.other ? parts_in(game, *target.other) : 0,
                           parts_in(game, target.metric));
  }
}

Gauge& Gauge::operator+=(const Gauge& later) {
  games_ += later.games_;
  std::ranges::transform(unfinished_, later.unfinished_, unfinished_.begin(), std::plus());
  for (std::size_t target = 0; target < samples_.size(); ++target) {
    samples_[target] += later.samples_.at(target);
  }
  return *this;
}

std::optional<Estimate> Gauge::miss(std::size_t target) const {
  if (!samples_[target].has_both()) {
    return std::nullopt;
  }
  const Estimate above = samples_[target].contrast().difference;
  const double aim = (*targets_)[target].value;
  return Estimate{above.value - aim, above.low - aim, above.high - aim};
}

Estimate Gauge::unfinished() const { return wilson(std::ranges::max(unfinished_), games_); }

}  // namespace evenfield
