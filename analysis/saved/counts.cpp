// Any change to what is archived here, or by a class's `serialize`, is a new checkpoint format.

#include "analysis/saved/counts.hpp"

#include "analysis/saved/archive.hpp"

namespace evenfield {

template <class Archive>
void serialize(Archive& archive, SideTotals& side) {
  archive(side.wins, side.draws, side.losses, side.unfinished, side.shares, side.points,
          side.tallies);
}

template <class Archive>
void serialize(Archive& archive, Position& seat) {
  archive(seat.order, seat.edge, seat.role, seat.team, seat.force, seat.agent);
}

template <class Archive>
void serialize(Archive& archive, RuleTotals& rule) {
  archive(rule.times, rule.games);
}

template <class Archive>
void serialize(Archive& archive, Conversion& conversion) {
  archive(conversion.ahead, conversion.won);
}

template <class Archive>
void serialize(Archive& archive, Heat& heat) {
  archive(heat.stands, heat.falls);
}

namespace {

/// Calls `visit` with each thing that counts games, always in the same order.
template <class Results, class Visit>
void for_each_counter(Results& results, const Followers& followers, Visit visit) {
  const auto visit_if_there = [&](auto& counter) {
    if (counter) {
      visit(*counter);
    }
  };
  for (auto& result : results) {
    for (auto& stage : result.stages) {
      visit(stage.totals);
      visit_if_there(stage.patterns);
    }
    visit_if_there(result.highlights);
  }
  visit_if_there(followers.comparison);
  visit_if_there(followers.payoffs);
  visit_if_there(followers.gauge);
}

}  // namespace

void Followers::add(std::span<const GameRecord> records) const {
  if (comparison != nullptr) {
    comparison->add(records);
  }
  if (payoffs != nullptr) {
    payoffs->add(records);
  }
  if (gauge != nullptr) {
    gauge->add(records.back());
  }
}

std::string saved_counts(const std::vector<RunResult>& results, const Followers& followers) {
  std::ostringstream bytes;
  ArchiveWriter writer(bytes);
  for_each_counter(results, followers, [&](const auto& counter) { writer(counter); });
  return std::move(bytes).str();
}

void add_saved_counts(std::string bytes, std::vector<RunResult>& results,
                      const Followers& followers) {
  std::istringstream stream(std::move(bytes));
  ArchiveReader reader(stream);
  for_each_counter(results, followers, [&](auto& counter) {
    // The copy keeps what refers to the scenario, and has every count replaced.
    auto later = counter;
    reader(later);
    counter += later;
  });
}

std::string saved_gauge(const Gauge& gauge) { return archived(gauge); }

void restore_gauge(std::string bytes, Gauge& gauge) { unarchive(std::move(bytes), gauge); }

}  // namespace evenfield
