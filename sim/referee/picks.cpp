#include "sim/referee/picks.hpp"

#include <algorithm>
#include <utility>

#include "sim/referee/edges.hpp"

namespace evenfield {
namespace {

using Item = Pick::Item;

constexpr Length pitch_of_a_search = 1;

const Item& item_of(const Scenario& scenario, const Field& field, const SetupChoice& choice) {
  return current_pick(scenario, field).items[static_cast<std::size_t>(choice.value)];
}

PieceId spare_token(const Field& field, Tag tag) {
  for (const TokenState& token : field.tokens) {
    const Piece& piece = field.board[token.piece];
    if (piece.status == Status::Waiting && piece.tags.contains(tag)) {
      return token.piece;
    }
  }
  return PieceId::None;
}

/// What is left of the box ahead of a line, for one who faces that way.
Box ahead_of(Box box, Box behind, Point facing) {
  box.low = {facing.x > 0 ? behind.high.x : box.low.x, facing.y > 0 ? behind.high.y : box.low.y};
  box.high = {facing.x < 0 ? behind.low.x : box.high.x, facing.y < 0 ? behind.low.y : box.high.y};
  return box;
}

Box region_for(const Scenario& scenario, const Field& field, Pick::Where where) {
  const Seat seat = field.setup.to_act;
  Box region = field.board.table();
  if (where == Pick::Where::OwnZone) {
    return zone_of(scenario, field, seat).bounds;
  }
  if (where == Pick::Where::OwnHalf) {
    return ahead_of(region, {region.centre(), region.centre()},
                    inwards_from(field.seats[seat].edge) * -1);
  }
  for (const Seat side : where == Pick::Where::BetweenZones ? field.seat_set() : SeatSet{}) {
    region = ahead_of(region, zone_of(scenario, field, side).bounds,
                      inwards_from(field.seats[side].edge));
  }
  return region;
}

/// Its length lies along its owner's front, unless he turns it.
Point half_size_of(const Field& field, const Item& item, const SetupChoice& choice) {
  const bool faces_along_y = inwards_from(field.seats[field.setup.to_act].edge).x == 0;
  const bool is_turned = choice.is_turned && !item.crossing;
  return (faces_along_y != is_turned ? item.size : Point{item.size.y, item.size.x}) * 0.5F;
}

/// The crossing, if there is one, comes first.
FixedList<Box, 3> parts_of(const Field& field, const Item& item, const SetupChoice& choice) {
  const Point half = half_size_of(field, item, choice);
  const Box middle{choice.at - half, choice.at + half};
  if (!item.crossing) {
    return {middle};
  }
  const Point far = field.board.table().high;
  if (inwards_from(field.seats[field.setup.to_act].edge).x == 0) {
    return {middle,
            {{0, middle.low.y}, {middle.low.x, middle.high.y}},
            {{middle.high.x, middle.low.y}, {far.x, middle.high.y}}};
  }
  return {middle,
          {{middle.low.x, 0}, {middle.high.x, middle.low.y}},
          {{middle.low.x, middle.high.y}, {middle.high.x, far.y}}};
}

/// What only marks out an area, or covers the whole table, is in nothing's way.
bool takes_room(const Board& board, const Feature& feature) {
  const Box bounds = feature.shape.bounds().shrunk(-tolerance);
  const bool is_everywhere = bounds.contains({}) && bounds.contains(board.table().high);
  return !is_everywhere && (feature.is_layer || feature.going != Going::Open ||
                            feature.cover != Cover::None || feature.high);
}

bool clashes(const Shape& other, Box part, bool is_round, Length apart) {
  if (!other.bounds().overlaps(part.shrunk(tolerance - apart))) {
    return false;
  }
  if (is_round) {
    return other.overlaps_disc(part.centre(), (part.high.x - part.low.x) / 2 + apart);
  }
  return other.kind() != Shape::Kind::Circle ||
         other.overlaps_disc(clamped(other.centre(), part), apart);
}

bool has_room_for_terrain(const Pick& pick, const Field& field, const Item& item,
                          const SetupChoice& choice) {
  for (const Box part : parts_of(field, item, choice)) {
    const auto is_in_the_way = [&](const Feature& other) {
      return clashes(other.shape, part, item.is_round, pick.apart) &&
             takes_room(field.board, other);
    };
    const auto would_be_buried = [&](const TokenState& token) {
      const Piece& piece = field.board[token.piece];
      return item.feature.going == Going::Impassable && piece.on_table() &&
             part.shrunk(-piece.radius).contains(piece.at);
    };
    if (std::ranges::any_of(field.board.terrain(), is_in_the_way) ||
        std::ranges::any_of(field.tokens, would_be_buried)) {
      return false;
    }
  }
  return true;
}

bool has_room_for_token(const Pick& pick, const Field& field, PieceId id, Point at) {
  const auto is_too_near = [&](const TokenState& token) {
    const Piece& other = field.board[token.piece];
    return other.on_table() &&
           distance(at, other.at) + tolerance < std::max(pick.apart, 2 * other.radius);
  };
  return std::ranges::none_of(field.tokens, is_too_near) &&
         field.board.ground_holds(at, field.board[id].radius);
}

void lay_terrain(Field& field, const Item& item, const SetupChoice& choice) {
  bool is_crossing = item.crossing.has_value();
  for (const Box part : parts_of(field, item, choice)) {
    Feature feature = std::exchange(is_crossing, false) ? *item.crossing : item.feature;
    feature.shape =
        item.is_round ? Shape::circle(choice.at, item.size.x / 2) : Shape::rectangle(part);
    field.board.add_feature(feature);
  }
}

bool has_anything_to_take(const Scenario& scenario, const Field& field) {
  for (std::size_t item = 0; item < current_pick(scenario, field).items.size(); ++item) {
    if (may_take(scenario, field, item)) {
      return true;
    }
  }
  return false;
}

/// Throws `ScenarioFault` if what the sides must place could never all be placed.
void reserve_room(const Scenario& scenario, Field& field) {
  Picking& picking = field.setup.picking;
  std::size_t items = 0;
  std::size_t features = 0;
  std::size_t tokens = 0;
  for (const Pick& pick : std::span(scenario.picks).subspan(picking.pick)) {
    for (const Item& item : pick.budget ? std::span<const Item>() : pick.items) {
      const auto copies = static_cast<std::size_t>(std::max(item.most.whole({&field, Seat{0}}), 0) +
                                                   std::max(item.most.whole({&field, Seat{1}}), 0));
      items += copies;
      features += copies * item.features();
      tokens += item.token ? copies : 0;
    }
  }
  const auto is_spare = [&](const TokenState& token) {
    return field.board[token.piece].status == Status::Waiting;
  };
  const auto spare = static_cast<std::size_t>(std::ranges::count_if(field.tokens, is_spare));
  if (tokens > spare) {
    throw ScenarioFault(fmt::format(
        "the sides must place {} tokens, but their [[token]] blocks have only {}", tokens, spare));
  }
  if (picking.taken.size() + items > max_picked ||
      field.board.terrain().size() + features > max_features) {
    throw ScenarioFault(
        fmt::format("the sides must place more than a game holds: {} picks and {} features",
                    max_picked, max_features));
  }
  const bool is_for_later = current_pick(scenario, field).budget.has_value();
  picking.items_reserved = static_cast<std::uint8_t>(is_for_later ? items : 0);
  picking.features_reserved = static_cast<std::uint8_t>(is_for_later ? features : 0);
}

}  // namespace

bool needs_pick(Referee& referee) {
  const Scenario& scenario = referee.scenario();
  Field& field = referee.field();
  SetupProgress& setup = field.setup;
  Picking& picking = setup.picking;
  while (picking.pick < scenario.picks.size()) {
    if (!std::exchange(picking.is_open, true)) {
      setup.to_act = setup.leader;
      reserve_room(scenario, field);
    }
    for (; picking.finished != field.seat_set(); setup.to_act = field.seat_after(setup.to_act)) {
      if (!picking.finished.contains(setup.to_act) && has_anything_to_take(scenario, field)) {
        return true;
      }
      picking.finished.insert(setup.to_act);
    }
    ++picking.pick;
    picking.is_open = false;
    picking.finished = {};
  }
  return false;
}

bool may_take(const Scenario& scenario, const Field& field, std::size_t item) {
  const Picking& picking = field.setup.picking;
  if (picking.pieces_in_hand > 0) {
    return item == picking.taken.back().item;
  }
  const Pick& pick = current_pick(scenario, field);
  const Item& wanted = pick.items[item];
  const Scope scope{&field, field.setup.to_act};
  int copies = 0;
  int cost = wanted.cost;
  for (const Picked& earlier : picking.taken) {
    if (earlier.pick == picking.pick && earlier.seat == scope.side) {
      copies += earlier.item == item ? 1 : 0;
      cost += pick.items[earlier.item].cost;
    }
  }
  return (!pick.budget || cost <= pick.budget->whole(scope)) && copies < wanted.most.whole(scope) &&
         picking.taken.size() + picking.items_reserved < max_picked &&
         field.board.terrain().size() + picking.features_reserved + wanted.features() <=
             max_features &&
         (!wanted.token || spare_token(field, *wanted.token) != PieceId::None);
}

Box area_for_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice) {
  const Item& item = item_of(scenario, field, choice);
  const Box region = region_for(scenario, field, item.where);
  const Box inner = field.board.table().shrunk(
      std::max(current_pick(scenario, field).from_edges, item.crossing ? touching : 0));
  const Point half = half_size_of(field, item, choice);
  return {clamped(region.low, inner) + half, clamped(region.high, inner) - half};
}

std::optional<SetupChoice> find_open_pick(const Scenario& scenario, const Field& field) {
  for (std::size_t item = 0; item < current_pick(scenario, field).items.size(); ++item) {
    SetupChoice choice{.value = static_cast<int>(item)};
    const Box area = area_for_pick(scenario, field, choice);
    const Point steps = (area.high - area.low) * (1 / pitch_of_a_search);
    const bool is_wanted = may_take(scenario, field, item);
    for (int row = 0; is_wanted && static_cast<float>(row) <= steps.y; ++row) {
      for (int file = 0; static_cast<float>(file) <= steps.x; ++file) {
        choice.at =
            area.low + Point{static_cast<float>(file), static_cast<float>(row)} * pitch_of_a_search;
        if (allows_pick(scenario, field, choice)) {
          return choice;
        }
      }
    }
  }
  return std::nullopt;
}

bool allows_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice) {
  const Pick& pick = current_pick(scenario, field);
  if (choice.value == no_item) {
    return pick.budget || !find_open_pick(scenario, field);
  }
  if (choice.value < 0 || std::cmp_greater_equal(choice.value, pick.items.size()) ||
      !area_for_pick(scenario, field, choice).shrunk(-tolerance).contains(choice.at) ||
      !may_take(scenario, field, static_cast<std::size_t>(choice.value))) {
    return false;
  }
  return has_room_for_pick(scenario, field, choice);
}

bool has_room_for_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice) {
  const Pick& pick = current_pick(scenario, field);
  const Item& item = item_of(scenario, field, choice);
  return item.token ? has_room_for_token(pick, field, spare_token(field, *item.token), choice.at)
                    : has_room_for_terrain(pick, field, item, choice);
}

void apply_pick(Referee& referee, const SetupChoice& choice) {
  Field& field = referee.field();
  SetupProgress& setup = field.setup;
  Picking& picking = setup.picking;
  if (choice.value == no_item) {
    if (const Pick& pick = current_pick(referee.scenario(), field); !pick.budget) {
      referee.count(pick.had_no_room);
    }
    if (std::exchange(picking.pieces_in_hand, 0) == 0) {
      picking.finished.insert(setup.to_act);
    }
    setup.to_act = field.seat_after(setup.to_act);
    return;
  }
  const Item& item = item_of(referee.scenario(), field, choice);
  if (picking.pieces_in_hand == 0) {
    referee.count(item.rule);
    picking.taken.push_back({choice.at, setup.to_act, static_cast<std::uint8_t>(picking.pick),
                             static_cast<std::uint8_t>(choice.value)});
    picking.pieces_in_hand = item.pieces;
  }
  if (item.token) {
    field.board.place(spare_token(field, *item.token), choice.at, {0, 1});
  } else {
    lay_terrain(field, item, choice);
  }
  if (--picking.pieces_in_hand == 0) {
    setup.to_act = field.seat_after(setup.to_act);
  }
}

std::string describe_pick(const Scenario& scenario, const Field& field, const SetupChoice& choice) {
  const Pick& pick = current_pick(scenario, field);
  if (choice.value < 0 || std::cmp_greater_equal(choice.value, pick.items.size())) {
    return fmt::format("{} no more {}", pick.budget ? "takes" : "has room for", pick.name);
  }
  const Item& item = item_of(scenario, field, choice);
  const std::string place = fmt::format("({:.1f}, {:.1f})", choice.at.x, choice.at.y);
  if (field.setup.picking.pieces_in_hand > 0) {
    return fmt::format("puts another piece of the {} at {}", item.name, place);
  }
  return pick.budget ? fmt::format("pays {} for the {}, at {}", item.cost, item.name, place)
                     : fmt::format("places the {} at {}", item.name, place);
}

}  // namespace evenfield
