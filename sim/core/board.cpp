#include "sim/core/board.hpp"

#include <algorithm>
#include <utility>

namespace evenfield {
namespace {

Length footprint_radius(const Piece& piece) {
  // A spread piece is set down by its leader.
  return formation_of(piece.is_spread() ? 1 : std::max(piece.strength, 1)).radius *
         piece.base_radius;
}

template <class Predicate>
int count_places(const Piece& piece, Predicate counts) {
  return static_cast<int>(std::ranges::count_if(member_places(piece), counts));
}

}  // namespace

Point member_place(const Piece& piece, int position) {
  const Point place = formation_of(piece.strength).places[static_cast<std::size_t>(position)];
  return piece.at + rotated(place, piece.facing * piece.base_radius);
}

Places member_places(const Piece& piece) {
  Places places;
  for (int position = 0; position < piece.strength; ++position) {
    places.push_back(member_place(piece, position));
  }
  return places;
}

Length gap_from_walls(const Piece& first, const Piece& second) {
  if (first.walls == nullptr || second.walls == nullptr) {
    const Piece& outside = first.walls == nullptr ? first : second;
    const Shape& walls = first.walls == nullptr ? *second.walls : *first.walls;
    return walls.signed_distance(outside.at) - outside.radius;
  }
  if (first.building == second.building) {
    return 0;
  }
  const Point facing_wall = second.walls->beside(first.walls->beside(second.at, 0), 0);
  return first.walls->signed_distance(facing_wall);
}

int members_near(const Piece& piece, const Shape& area, Length range) {
  return count_places(piece, [&](Point place) {
    return area.signed_distance(place) <= range + piece.base_radius + tolerance;
  });
}

int members_within(const Piece& piece, const Piece& other, Length range) {
  if (piece.walls != nullptr) {
    return within(piece, other, range) ? piece.strength : 0;
  }
  if (other.walls != nullptr) {
    return members_near(piece, *other.walls, range);
  }
  if (gap(piece, other) + 2 * (piece.radius - piece.base_radius) <= range) {
    return piece.strength;
  }
  const float limit = square(range + piece.base_radius + other.radius + tolerance);
  return count_places(piece,
                      [&](Point place) { return distance_squared(place, other.at) <= limit; });
}

bool wholly_inside(const Piece& piece, const Shape& area) {
  const Length depth = -area.signed_distance(piece.at);
  if (depth + tolerance >= piece.radius || depth < 0 || piece.walls != nullptr) {
    return depth >= 0;
  }
  return std::ranges::all_of(
      member_places(piece), [&](Point place) { return area.holds_disc(place, piece.base_radius); });
}

int members_inside(const Piece& piece, const Shape& area) {
  const Length depth = -area.signed_distance(piece.at);
  if (std::abs(depth) >= piece.radius || piece.walls != nullptr) {
    return depth > 0 ? piece.strength : 0;
  }
  return count_places(piece, [&](Point place) { return area.contains(place); });
}

int members_wholly_inside(const Piece& piece, const Shape& area) {
  if (wholly_inside(piece, area)) {
    return piece.strength;
  }
  return count_places(piece,
                      [&](Point place) { return area.holds_disc(place, piece.base_radius); });
}

std::string label(const Piece& piece) {
  const std::string name(piece.name);
  return piece.seat == Seat::None ? name : letter_of(piece.seat) + ("'s " + name);
}

void Board::lay_out(Point size, const Terrain& terrain) {
  size_ = size;
  for (const Feature& feature : terrain) {
    terrain_.push_back(feature);
    goings_.insert(feature.going);
  }
  index_terrain();
}

void Board::shift_feature(std::size_t feature, Point offset) {
  terrain_[feature].shape.shift(offset);
  index_terrain();
}

void Board::add_feature(const Feature& feature) {
  if (!terrain_.full()) {
    terrain_.push_back(feature);
    goings_.insert(feature.going);
    index_terrain();
  }
}

void Board::index_terrain() {
  hindrances_.clear();
  for (const FeatureId id : feature_ids()) {
    const Feature& feature = (*this)[id];
    if (feature.going != Going::Open) {
      hindrances_.push_back({feature.shape.bounds(), {feature.going}, id});
    }
    if (feature.high) {
      high_.insert(id);
    }
    if (feature.cover != Cover::None) {
      covering_.insert(id);
    }
    if (feature.hinders() || feature.cover != Cover::None || feature.frontage > 0) {
      telling_.insert(id);
    }
  }
}

template <class Meets>
bool Board::any_hindrance(Goings goings, Box area, Meets meets) const {
  return std::ranges::any_of(hindrances_, [&](const Hindrance& hindrance) {
    return hindrance.going.meets(goings) && hindrance.bounds.overlaps(area) &&
           meets((*this)[hindrance.feature].shape);
  });
}

template <class Change>
void Board::change_guests(PieceId host, Change change) {
  for (const PieceId id : guests_) {
    if ((*this)[id].status == Status::Linked && (*this)[id].host == host) {
      change(id);
    }
  }
}

void Board::note_footprint(PieceId id) {
  const Piece& piece = (*this)[id];
  footprints_.set(id, piece.at, piece.radius);
  if (piece.is_spread()) {
    spread_.set(id, piece.on_table());
  } else {
    blockers_.set(id, piece.blocks());
  }
}

void Board::carry(PieceId id, Point at) {
  edit(id).at = at;
  note_footprint(id);
  change_guests(id, [&](PieceId guest) { carry(guest, at); });
}

void Board::release(PieceId id) {
  Piece& piece = pieces_[index_of(id)];
  if (piece.walls != nullptr) {
    if (const PieceId other = housemate(id); other != PieceId::None) {
      changes_.note(other);
    }
    garrisons_.erase_if([&](PieceId other) { return other == id; });
    piece.walls = nullptr;
    piece.building = FeatureId::None;
  }
  if (const PieceId host = std::exchange(piece.host, PieceId::None); host != PieceId::None) {
    piece.link = Link::None;
    TagSet carried = (*this)[host].carried - piece.tags;
    change_guests(host, [&](PieceId guest) { carried = carried | (*this)[guest].tags; });
    edit(host).carried = carried;
  }
}

PieceId Board::add(Piece piece) {
  piece.status = Status::Waiting;
  piece.full_strength = piece.strength;
  piece.radius = footprint_radius(piece);
  for (const MemberId member : IdRange<MemberId>(static_cast<std::size_t>(piece.strength))) {
    piece.members.insert(member);
  }
  const auto id = static_cast<PieceId>(pieces_.size());
  pieces_.push_back(piece);
  if (piece.hurdle) {
    hurdles_.push_back(id);
  }
  return id;
}

PieceId Board::add_spread(Piece piece) {
  piece.first_member = static_cast<std::int16_t>(members_.size());
  for (int member = 0; member < piece.strength; ++member) {
    members_.push_back({});
  }
  return add(piece);
}

void Board::enclose(PieceId id, Point facing) {
  Piece& piece = edit(id);
  if (piece.members.empty()) {
    return;
  }
  Point sum;
  for (const MemberId each : piece.members) {
    sum = sum + member(piece, each).at;
  }
  piece.at = sum * (1 / static_cast<float>(piece.strength));
  float furthest_squared = 0;
  for (const MemberId each : piece.members) {
    furthest_squared =
        std::max(furthest_squared, distance_squared(piece.at, member(piece, each).at));
  }
  piece.radius = std::sqrt(furthest_squared) + piece.base_radius;
  piece.facing = facing;
  footprints_.set(id, piece.at, piece.radius);
}

void Board::revive(PieceId id) {
  Piece& piece = edit(id);
  piece.status = Status::Waiting;
  piece.strength = piece.full_strength;
  piece.radius = footprint_radius(piece);
  for (const MemberId member : IdRange<MemberId>(static_cast<std::size_t>(piece.strength))) {
    piece.members.insert(member);
  }
}

void Board::place(PieceId id, Point at, Point facing) {
  Piece& piece = edit(id);
  piece.facing = facing;
  piece.status = Status::OnTable;
  release(id);
  carry(id, at);
}

void Board::garrison(PieceId id, FeatureId building, const Shape& walls) {
  release(id);
  Piece& piece = edit(id);
  piece.status = Status::OnTable;
  piece.walls = &walls;
  piece.building = building;
  garrisons_.push_back(id);
  carry(id, walls.centre());
  if (const PieceId other = housemate(id); other != PieceId::None) {
    changes_.note(other);
  }
}

int Board::remove_members(PieceId id, int count) {
  const Piece& piece = (*this)[id];
  int removed = 0;
  for (int position = piece.full_strength - 1; position >= 0 && removed < count; --position) {
    const auto member = static_cast<MemberId>(position);
    if (piece.members.contains(member)) {
      remove_member(id, member);
      ++removed;
    }
  }
  return removed;
}

void Board::remove_member(PieceId id, MemberId member) {
  Piece& piece = edit(id);
  piece.members.erase(member);
  piece.strength = piece.members.size();
  piece.radius = footprint_radius(piece);
  if (piece.is_spread()) [[unlikely]] {
    enclose(id, piece.facing);
  }
  if (piece.strength == 0) {
    piece.status = Status::Destroyed;
    release(id);
    change_guests(id, [&](PieceId guest) { place(guest, piece.at, piece.facing); });
  }
  note_footprint(id);
}

void Board::leave_table(PieceId id) {
  edit(id).status = Status::LeftTable;
  note_footprint(id);
  change_guests(id, [&](PieceId guest) { leave_table(guest); });
}

void Board::link(PieceId id, Link link, PieceId host) {
  release(id);
  Piece& piece = edit(id);
  piece.status = Status::Linked;
  piece.link = link;
  piece.host = host;
  if (std::ranges::count(guests_, id) == 0) {
    guests_.push_back(id);
    std::ranges::sort(guests_);
  }
  edit(host).carried = (*this)[host].carried | piece.tags;
  carry(id, (*this)[host].at);
}

bool Board::ground_holds(Point at, Length radius) const {
  return table().shrunk(radius - tolerance).contains(at) &&
         !touches(impassable | obstacle_going, at, radius);
}

bool Board::ground_holds(const Piece& piece, Point at) const {
  if (!table().shrunk(piece.radius - tolerance).contains(at) ||
      touches(piece.avoids_uneven ? any_uneven | obstacle_going : obstacle_going, at,
              piece.radius)) {
    return false;
  }
  // Measured at full strength, so that a loss cannot leave a piece where it may not stand.
  const auto narrows = [&](const Feature& feature) {
    return feature.frontage > 0 &&
           feature.shape.overlaps_disc(
               at, formation_of(piece.full_strength).radius * piece.base_radius);
  };
  return !touches(impassable, at, piece.radius) ||
         (!touches(impassable, at, piece.base_radius) && std::ranges::any_of(terrain_, narrows));
}

bool Board::can_house(PieceId id, FeatureId building) const {
  const Piece& piece = (*this)[id];
  int members = piece.strength;
  for (const PieceId other_id : garrisons_) {
    const Piece& other = (*this)[other_id];
    if (other.building != building) {
      continue;
    }
    if (other.seat != piece.seat || other.lodges == piece.lodges) {
      return false;
    }
    members += other.strength;
  }
  return members <= (*this)[building].capacity && piece.tags.meets((*this)[building].admits) &&
         !piece.avoids_uneven;
}

PieceId Board::housemate(PieceId id) const {
  for (const PieceId other : garrisons_) {
    if (other != id && (*this)[other].building == (*this)[id].building) {
      return other;
    }
  }
  return PieceId::None;
}

int Board::frontage_at(Point place) const {
  int narrowest = 0;
  for (const Feature& feature : terrain_) {
    if (feature.frontage > 0 && feature.shape.contains(place) &&
        (narrowest == 0 || feature.frontage < narrowest)) {
      narrowest = feature.frontage;
    }
  }
  return narrowest;
}

bool Board::has_room(PieceId id, Point at) const {
  const Piece& piece = (*this)[id];
  const auto is_in_the_way = [&](PieceId other_id) {
    const Piece& other = (*this)[other_id];
    return other_id != id && other.on_table() &&
           distance_squared(at, other.at) < square(piece.radius + other.radius - tolerance);
  };
  return ground_holds(piece, at) &&
         !((piece.solid || piece.hurdle) && (std::ranges::any_of(hurdles_, is_in_the_way) ||
                                             near(at, piece.radius).any_of(is_in_the_way)));
}

bool Board::touches(Goings goings, Point at, Length radius) const {
  return has(goings) && any_hindrance(goings, Box{at, at}.shrunk(-radius), [&](const Shape& shape) {
           return shape.overlaps_disc(at, radius);
         });
}

bool Board::crosses(Goings goings, Segment sweep, Length radius) const {
  return has(goings) &&
         any_hindrance(goings, sweep.bounds().shrunk(-radius),
                       [&](const Shape& shape) { return shape.overlaps_sweep(sweep, radius); });
}

Cover Board::cover_of(const Piece& piece, float share) const {
  const float needed = share * static_cast<float>(piece.strength) - tolerance;
  Cover best = Cover::None;
  for (const FeatureId id : covering_) {
    if (const Feature& feature = (*this)[id];
        feature.cover > best &&
        static_cast<float>(members_inside(piece, feature.shape)) >= needed) {
      best = feature.cover;
    }
  }
  return best;
}

std::string Board::broken_invariant() const {
  for (const PieceId id : ids()) {
    const Piece& piece = (*this)[id];
    if (piece.strength != piece.members.size() || piece.strength > piece.full_strength) {
      return label(piece) + " has miscounted its members";
    }
    if ((piece.strength == 0) != (piece.status == Status::Destroyed)) {
      return label(piece) + " is destroyed with members left, or alive with none";
    }
    if ((piece.walls != nullptr) != (std::ranges::count(garrisons_, id) == 1)) {
      return label(piece) + " is not listed with its building";
    }

    if (piece.blocks() && !ground_holds(piece, piece.at)) {
      return label(piece) + " is off the table or in impassable ground";
    }
    if (piece.blocks() && !has_room(id, piece.at)) {
      return label(piece) + " overlaps another piece";
    }
    if (piece.blocks() != near(piece.at, 0).contains(id)) {
      return label(piece) + " is not where its footprint is";
    }
    if (piece.status == Status::Linked && piece.at != (*this)[piece.host].at) {
      return label(piece) + " has come apart from its host";
    }
  }
  return {};
}

}  // namespace evenfield
