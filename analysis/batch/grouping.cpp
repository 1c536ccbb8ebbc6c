#include "analysis/batch/grouping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "scenarios/loader/loader.hpp"

namespace evenfield {
namespace {

/// Sorts by rank, which puts `second` before `fourth`, and then by text.
struct LabelPart {
  std::size_t rank = 0;
  std::string text;

  bool operator==(const LabelPart&) const = default;
  bool operator<(const LabelPart& other) const {
    return rank != other.rank ? rank < other.rank : text < other.text;
  }
};

using Label = std::vector<LabelPart>;

std::optional<LabelPart> part_of(Trait trait, Seat seat, const SeatRecord& position,
                                 const Scenario& scenario) {
  switch (trait) {
    case Trait::Seat:
      return LabelPart{index_of(seat), {letter_of(seat)}};
    case Trait::Order: {
      if (position.order < 0) {
        return std::nullopt;
      }
      const auto order = static_cast<std::uint8_t>(position.order);
      return LabelPart{order, std::string(order_names[order])};
    }
    case Trait::Edge:
      return LabelPart{index_of(position.edge), std::string(edge_names[index_of(position.edge)])};
    case Trait::Role:
      if (position.role == RoleId::None) {
        return std::nullopt;
      }
      return LabelPart{index_of(position.role), scenario.name_of(position.role)};
    case Trait::Force:
      return LabelPart{0, std::string(position.force)};
    case Trait::Agent:
      return LabelPart{0, std::string(position.agent)};
  }
  return std::nullopt;
}

/// Empty if the game stopped before one of the traits was known.
Label label_of(const Grouping& grouping, Seat seat, Position position, const Totals& totals) {
  const SeatRecord record{.order = position.order,
                          .edge = position.edge,
                          .role = position.role,
                          .force = totals.name(position.force),
                          .agent = totals.name(position.agent)};
  Label label;
  for (const Trait trait : grouping) {
    const std::optional<LabelPart> part = part_of(trait, seat, record, totals.scenario());
    if (!part) {
      return {};
    }
    label.push_back(*part);
  }
  return label;
}

std::string text_of(const Label& label) {
  std::vector<std::string_view> parts;
  for (const LabelPart& part : label) {
    parts.emplace_back(part.text);
  }
  return fmt::to_string(fmt::join(parts, "+"));
}

}  // namespace

Grouping parse_grouping(std::string_view text) {
  Grouping grouping;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('+', start), text.size());
    const std::string_view word = text.substr(start, end - start);
    const auto* const found = std::ranges::find(trait_names, word);
    if (found == trait_names.end()) {
      throw InputError(fmt::format("--by {}: cannot group by \"{}\"{}", text, word,
                                   suggestion(word, {trait_names.begin(), trait_names.end()})));
    }
    const auto trait = static_cast<Trait>(found - trait_names.begin());
    if (std::ranges::count(grouping, trait) > 0) {
      throw InputError(fmt::format("--by {}: \"{}\" is named twice", text, word));
    }
    grouping.push_back(trait);
    start = end + 1;
  }
  return grouping;
}

std::string name_of(const Grouping& grouping) {
  std::vector<std::string_view> names;
  for (const Trait trait : grouping) {
    names.push_back(trait_names[index_of(trait)]);
  }
  return fmt::to_string(fmt::join(names, "+"));
}

std::vector<Grouping> groupings_with(const std::vector<Grouping>& further) {
  std::vector<Grouping> groupings;
  for (const Trait trait : IdRange<Trait>(trait_names.size())) {
    groupings.push_back({trait});
  }
  for (const Grouping& grouping : further) {
    if (std::ranges::count(groupings, grouping) == 0) {
      groupings.push_back(grouping);
    }
  }
  return groupings;
}

std::vector<Side> sides_by(const Totals& totals, const Grouping& grouping) {
  std::map<Label, SideTotals> by_label;
  for (const auto& [seating, seats] : totals.seatings()) {
    std::vector<Label> labels;
    for (const Seat seat : IdRange<Seat>(seats.size())) {
      labels.push_back(label_of(grouping, seat, seating[index_of(seat)], totals));
    }
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      if (!labels[seat].empty() && std::ranges::count(labels, labels[seat]) == 1) {
        by_label[labels[seat]] += seats[seat];
      }
    }
  }
  std::vector<Side> sides;
  sides.reserve(by_label.size());
  for (auto& [label, side] : by_label) {
    sides.push_back({text_of(label), std::move(side)});
  }
  return sides;
}

BySeat<std::string> sides_in(const GameRecord& game, const Scenario& scenario,
                             const Grouping& grouping) {
  BySeat<std::string> labels;
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    for (const Trait trait : grouping) {
      const std::optional<LabelPart> part = part_of(trait, seat, game.seats[seat], scenario);
      if (!part) {
        labels[seat].clear();
        break;
      }
      labels[seat].append(labels[seat].empty() ? "" : "+").append(part->text);
    }
  }
  BySeat<std::string> unshared;
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    if (std::ranges::count(labels.items, labels[seat]) == 1) {
      unshared[seat] = labels[seat];
    }
  }
  return unshared;
}

}  // namespace evenfield
