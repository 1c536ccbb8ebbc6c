#include "agents/flames/markers.hpp"

#include "agents/flames/odds.hpp"
#include "sim/core/room.hpp"
#include "sim/systems/flames/arrival.hpp"
#include "sim/systems/flames/artillery.hpp"
#include "sim/systems/flames/sight.hpp"

namespace evenfield::flames {
namespace {

/// From the enemy's ground to a post, or with no post to the side's own.
Segment way_to(const Context& context, Point goal) {
  const Edge edge = context.view.field().seats[context.enemy()].edge;
  const Box zone = context.view.scenario().deployment.zones[edge].bounds;
  return {clamped(goal, zone), goal};
}

FixedList<Segment, max_posts> enemy_ways(const Context& context) {
  FixedList<Segment, max_posts> ways;
  for (const Post& post : context.reading.posts) {
    if (!post.is_line) {
      ways.push_back(way_to(context, post.site.at));
    }
  }
  if (ways.empty()) {
    const Edge edge = context.view.field().seats[context.seat].edge;
    ways.push_back(way_to(context, context.view.scenario().deployment.zones[edge].bounds.centre()));
  }
  return ways;
}

/// From 0 to 1: how likely enemies are to pass under a template there.
float traffic_at(const Context& context, std::span<const Segment> ways, Point at) {
  float most = 0;
  for (const Segment& way : ways) {
    most = std::max(
        most, 1 / (1 + way.distance_squared_to(at) / square(context.view.numbers().template_side)));
  }
  return most;
}

/// That a leader who stands there sees the marker, and is far enough off to have it shelled.
float chance_to_call(const View& view, Base leader, Point marker) {
  const Numbers& numbers = view.numbers();
  const Point offset = leader.at - marker;
  // The rest of his platoon stands round him.
  const Length safe = numbers.template_side / 2 + numbers.danger_close + 3 * leader.radius;
  if (std::max(std::abs(offset.x), std::abs(offset.y)) < safe) {
    return 0;
  }
  return chance_of_roll(sight(view, leader, sign_of_marker(view, marker)).needs);
}

float chance_of_a_call(const Context& context, PlatoonSet among, Point marker) {
  const View& view = context.view;
  float best = 0;
  for (const PieceId id : among) {
    if (view.is(id, Mark::Platoon)) {
      best = std::max(best, chance_to_call(view, view.base(view.leader(id)), marker));
    }
  }
  return best;
}

bool is_barred(const Context& context, Point at) {
  const View& view = context.view;
  const auto is_endangered = [&](PieceId id) {
    return !under_template(view, id, at, view.numbers().danger_close).empty();
  };
  return context.reading.own.any_of(is_endangered);
}

bool is_taken(const Context& context, Point at) {
  const View& view = context.view;
  return view.side(context.seat).markers.any_of([&](PieceId id) {
    return view.piece(id).on_table() &&
           distance(view.piece(id).at, at) < view.numbers().template_side;
  });
}

}  // namespace

void survey_open_ground(const Context& context) {
  constexpr int samples = 80;
  constexpr Length apart = 4;
  const View& view = context.view;
  Lookouts& lookouts = context.reading.lookouts;
  lookouts.clear();
  const FixedList<Segment, max_posts> ways = enemy_ways(context);
  const auto note = [&](Point at) {
    const auto is_near = [&](const Lookout& other) { return distance(other.at, at) < apart; };
    if (allows_marker(view, at) && !lookouts.full() && std::ranges::none_of(lookouts, is_near)) {
      lookouts.push_back({at, traffic_at(context, ways, at)});
    }
  };
  const Terms& terms = *view.side(context.seat).terms;
  std::ranges::for_each(terms.marker_places, note);
  if (std::ssize(terms.marker_places) >= terms.markers) {
    return;
  }
  Dice& dice = context.judgement.dice();
  for (int sample = 0; sample < samples; ++sample) {
    // The later ones stray further from the way.
    const Segment& way = ways[static_cast<std::size_t>(sample) % ways.size()];
    const Length stray = 24 * square(static_cast<float>(sample) / samples);
    const Point on_way = way.from + (way.to - way.from) * dice.fraction();
    note(on_way + left_of(heading(way.from, way.to)) * (stray * (2 * dice.fraction() - 1)));
  }
}

Action choose_marker(const Context& context) {
  // Somebody may come to see it later.
  constexpr float unwatched = 0.1F;
  Shortlist shortlist(context, "Where to put a pre-ranged marker");
  for (const Lookout& lookout : context.reading.lookouts) {
    const float use = is_barred(context, lookout.at)
                          ? 0
                          : unwatched + chance_of_a_call(context, context.reading.own, lookout.at);
    shortlist.consider({.verb = Verb::PlaceMarker, .order = {lookout.at}},
                       {{"on the enemy's way, and in a commander's sight", use * lookout.traffic},
                        {"another marker is there", is_taken(context, lookout.at) ? -1.0F : 0}});
  }
  if (shortlist.has_option()) {
    return shortlist.choice();
  }
  const Box table = context.view.board().table();
  const std::optional<Point> place =
      search_about(table.centre(), distance(table.low, table.high),
                   [&](Point at) { return allows_marker(context.view, at); });
  return place ? Action{.verb = Verb::PlaceMarker, .order = {*place}} : Action{};
}

float watch_worth(const Context& context, PieceId id, Point at) {
  constexpr float share_of_a_battery = 0.1F;
  const View& view = context.view;
  const Side& side = view.side(context.seat);
  if (side.markers.empty() || !view.is(id, Mark::Platoon)) {
    return 0;
  }
  float guns = 0;
  for (const PieceId battery : side.pieces) {
    guns += view.is(battery, Mark::Artillery)
                ? view.piece(battery).worth * static_cast<float>(view.piece(battery).strength)
                : 0;
  }
  const Base leader{at, view.piece(id).base_radius};
  float best = 0;
  const auto weigh = [&](Point marker, float traffic) {
    if (const float call = traffic > best ? chance_to_call(view, leader, marker) : 0; call > 0) {
      const PlatoonSet others = context.reading.own - PlatoonSet{id};
      best = std::max(best, traffic * (call - chance_of_a_call(context, others, marker)));
    }
  };
  // The others have ground to hold.
  if (view.state().phase == Phase::SetUp && view.is(id, Mark::Artillery)) {
    for (const Lookout& lookout : context.reading.lookouts) {
      weigh(lookout.at, lookout.traffic);
    }
  }
  for (const PieceId marker : side.markers) {
    // It matters once an enemy is a move or so from it.
    const Piece& piece = view.piece(marker);
    if (piece.on_table() &&
        !view.near(context.reading.enemies, {piece.at}, view.numbers().template_side).empty()) {
      weigh(piece.at, 1);
    }
  }
  return share_of_a_battery * guns * best;
}

}  // namespace evenfield::flames
