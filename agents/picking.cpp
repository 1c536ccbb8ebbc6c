#include "agents/picking.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/room.hpp"
#include "sim/referee/edges.hpp"
#include "sim/referee/picks.hpp"

namespace evenfield {
namespace {

enum class Use : std::uint8_t { Goal, Cover, Screen, Barrier };

Use use_of(const Pick::Item& item) {
  if (item.token) {
    return Use::Goal;
  }
  if (item.feature.cover != Cover::None) {
    return Use::Cover;
  }
  return item.feature.high ? Use::Screen : Use::Barrier;
}

/// Lays out one side's ground: its goals close together and in cover, with barriers before them.
class Surveyor {
 public:
  Surveyor(const Scenario& scenario, const Field& field, Judgement& judgement)
      : scenario_(scenario),
        field_(field),
        pick_(current_pick(scenario, field)),
        judgement_(judgement),
        seat_(field.setup.to_act),
        forward_(inwards_from(field.seats[seat_].edge)),
        front_(front_of(seat_)),
        holds_ground_(depth_of(seat_) >= std::max(depth_of(field.next_rival(seat_)), deep_zone)),
        focus_(find_focus()) {}

  SetupChoice choose() {
    struct Wish {
      float appeal;
      int item;
    };
    FixedList<Wish, max_pick_items> wishes;
    for (std::size_t item = 0; item < pick_.items.size(); ++item) {
      if (may_take(scenario_, field_, item)) {
        wishes.push_back({judgement_.weigh(appeal_of(item)), static_cast<int>(item)});
      }
    }
    std::ranges::sort(wishes, {}, [](Wish wish) { return std::pair(-wish.appeal, wish.item); });
    for (const Wish wish : wishes) {
      if (const std::optional<SetupChoice> choice = place(wish.item)) {
        return *choice;
      }
    }
    const SetupChoice pass{.value = no_item};
    return pick_.budget ? pass : find_open_pick(scenario_, field_).value_or(pass);
  }

 private:
  static constexpr Length deep_zone = 10;

  [[nodiscard]] Length depth_of(Seat seat) const {
    return extent_along(zone_of(scenario_, field_, seat).bounds, forward_);
  }

  /// The middle of the front line of the seat's zone.
  [[nodiscard]] Point front_of(Seat seat) const {
    return zone_of(scenario_, field_, seat).bounds.centre() +
           inwards_from(field_.seats[seat].edge) * (depth_of(seat) / 2);
  }

  /// The point of its front that it builds round: by its first pick, or else across from the
  /// enemy's.
  [[nodiscard]] Point find_focus() const {
    const auto& taken = field_.setup.picking.taken;
    const Picked* guide = std::ranges::find(taken, seat_, &Picked::seat);
    guide = guide == taken.end() && !holds_ground_ ? taken.begin() : guide;
    const Point sideways = left_of(forward_);
    const Length width = extent_along(field_.board.table(), sideways);
    return front_ + sideways * (guide != taken.end()
                                    ? dot(guide->at - front_, sideways)
                                    : width * (judgement_.dice().fraction() - 0.5F) / 2);
  }

  /// It takes prices at face value, and varies what it buys. What costs nothing comes in order.
  [[nodiscard]] float appeal_of(std::size_t position) const {
    const Pick::Item& item = pick_.items[position];
    if (!pick_.budget) {
      return -static_cast<float>(position);
    }
    float appeal = item.feature.cover == Cover::Hard ? 1 : 0.7F;
    if (use_of(item) == Use::Screen) {
      appeal = holds_ground_ ? 0.35F : 0.6F;
    } else if (use_of(item) == Use::Barrier) {
      appeal = holds_ground_ ? 0.6F : 0.2F;
    }
    return appeal * judgement_.dice().fraction();
  }

  [[nodiscard]] Point ideal_place(const Pick::Item& item) const {
    constexpr Length inside_the_line = 3;
    const Length half = item.size.y / 2;
    const Point half_way =
        forward_ * (dot(front_of(field_.next_rival(seat_)) - front_, forward_) / 2);
    switch (use_of(item)) {
      case Use::Goal:
        return focus_ - forward_ * inside_the_line;
      case Use::Cover:
        return focus_ + forward_ * (holds_ground_ ? -std::max(half, inside_the_line) : half);
      case Use::Screen:
        return focus_ + half_way;
      default:
        return focus_ + forward_ * (inside_the_line + half);
    }
  }

  [[nodiscard]] float shelter_at(Point at) const {
    constexpr std::array<Length, 3> worth_in_distance{0, 2, 4};
    Cover best = Cover::None;
    for (const Feature& feature : field_.board.terrain()) {
      best = feature.cover > best && feature.shape.signed_distance(at) < 1 ? feature.cover : best;
    }
    return worth_in_distance[index_of(best)];
  }

  [[nodiscard]] std::optional<SetupChoice> place(int position) const {
    constexpr int places_wanted = 4;
    constexpr int most_tries = 30;
    const Pick::Item& item = pick_.items[static_cast<std::size_t>(position)];
    SetupChoice choice{.value = position};
    const Box area = area_for_pick(scenario_, field_, choice);
    const Point ideal = clamped(ideal_place(item), area);
    Best<SetupChoice> best(judgement_);
    for (int tries = 0, found = 0; tries < most_tries && found < places_wanted; ++tries) {
      // Each try may stray further than the last.
      const Length stray = 1.5F + 0.75F * static_cast<float>(tries);
      const Box around = judgement_.is_blind() ? area : Box{ideal, ideal}.shrunk(-stray);
      choice.at = clamped(random_point_in(around, judgement_.dice()), area);
      if (!area.shrunk(-tolerance).contains(choice.at) ||
          !has_room_for_pick(scenario_, field_, choice)) {
        continue;
      }
      ++found;
      const float nearness =
          -distance(choice.at, ideal) - std::abs(dot(choice.at - ideal, forward_));
      const float shelter = item.token ? shelter_at(choice.at) : 0;
      best.consider(choice, nearness + shelter, [&] {
        return Note{"Where to put what it has picked",
                    {.text = describe_pick(scenario_, field_, choice),
                     .reasons = {{"distance from where it is of most use", nearness},
                                 {"cover there", shelter}}}};
      });
    }
    return best.has_option() ? std::optional(best.option()) : std::nullopt;
  }

  const Scenario& scenario_;
  const Field& field_;
  const Pick& pick_;
  Judgement& judgement_;
  Seat seat_;
  Point forward_;
  Point front_;
  bool holds_ground_;  ///< Its zone is deep, and no shallower than the enemy's.
  Point focus_;
};

}  // namespace

SetupChoice choose_pick(const Scenario& scenario, const Field& field, Judgement& judgement) {
  return Surveyor(scenario, field, judgement).choose();
}

}  // namespace evenfield
