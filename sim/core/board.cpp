#include "sim/core/board.hpp"

#include <algorithm>

namespace evenfield {
namespace {

Length footprint_radius(const Piece& piece) {
  return formation_of(std::max(piece.strength, 1)).radius * piece.base_radius;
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

int members_within(const Piece& piece, const Piece& other, Length range) {
  if (gap(piece, other) + 2 * (piece.radius - piece.base_radius) <= range) {
    return piece.strength;
  }
  const float limit = square(range + piece.base_radius + other.radius + tolerance);
  return count_places(piece,
                      [&](Point place) { return distance_squared(place, other.at) <= limit; });
}

bool wholly_inside(const Piece& piece, const Shape& area) {
  const Length depth = -area.signed_distance(piece.at);
  if (depth + tolerance >= piece.radius || depth < 0) {
    return depth >= 0;
  }
  return std::ranges::all_of(
      member_places(piece), [&](Point place) { return area.holds_disc(place, piece.base_radius); });
}

int members_inside(const Piece& piece, const Shape& area) {
  const Length depth = -area.signed_distance(piece.at);
  if (std::abs(depth) >= piece.radius) {
    return depth > 0 ? piece.strength : 0;
  }
  return count_places(piece, [&](Point place) { return area.contains(place); });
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
}

template <class Change>
void Board::change_guests(PieceId host, Change change) {
  if (!has_links_) {
    return;
  }
  for (const PieceId id : ids()) {
    if ((*this)[id].status == Status::Linked && (*this)[id].host == host) {
      change(id);
    }
  }
}

void Board::note_footprint(PieceId id) {
  const Piece& piece = (*this)[id];
  footprints_.set(id, piece.blocks() ? piece.at : Point{Footprints::nowhere}, piece.radius);
}

void Board::carry(PieceId id, Point at) {
  edit(id).at = at;
  note_footprint(id);
  change_guests(id, [&](PieceId guest) { carry(guest, at); });
}

PieceId Board::add(Piece piece) {
  piece.status = Status::Waiting;
  piece.full_strength = piece.strength;
  piece.radius = footprint_radius(piece);
  for (const MemberId member : IdRange<MemberId>(static_cast<std::size_t>(piece.strength))) {
    piece.members.insert(member);
  }
  pieces_.push_back(piece);
  return static_cast<PieceId>(pieces_.size() - 1);
}

void Board::place(PieceId id, Point at, Point facing) {
  Piece& piece = edit(id);
  piece.facing = facing;
  piece.status = Status::OnTable;
  piece.link = Link::None;
  piece.host = PieceId::None;
  carry(id, at);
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
  if (piece.strength == 0) {
    piece.status = Status::Destroyed;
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
  Piece& piece = edit(id);
  piece.status = Status::Linked;
  piece.link = link;
  piece.host = host;
  has_links_ = true;
  carry(id, edit(host).at);
}

bool Board::ground_holds(Point at, Length radius) const {
  return table().shrunk(radius - tolerance).contains(at) && !touches(Going::Impassable, at, radius);
}

bool Board::has_room(PieceId id, Point at) const {
  const Piece& piece = (*this)[id];
  const auto in_the_way = [&](const Piece& other) {
    return &other != &piece && other.blocks() &&
           distance_squared(at, other.at) < square(piece.radius + other.radius - tolerance);
  };
  return ground_holds(at, piece.radius) &&
         !(piece.solid && std::ranges::any_of(pieces_, in_the_way));
}

bool Board::touches(Going going, Point at, Length radius) const {
  return goings_.contains(going) && std::ranges::any_of(terrain_, [&](const Feature& feature) {
           return feature.going == going && feature.shape.overlaps_disc(at, radius);
         });
}

bool Board::crosses(Going going, Segment sweep, Length radius) const {
  return goings_.contains(going) && std::ranges::any_of(terrain_, [&](const Feature& feature) {
           return feature.going == going && feature.shape.overlaps_sweep(sweep, radius);
         });
}

Cover Board::cover_of(const Piece& piece, float share) const {
  const float needed = share * static_cast<float>(piece.strength) - tolerance;
  Cover best = Cover::None;
  for (const Feature& feature : terrain_) {
    if (feature.cover > best &&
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
    if (piece.on_table() && !ground_holds(piece.at, piece.radius)) {
      return label(piece) + " is off the table or in impassable ground";
    }
    if (piece.on_table() && !has_room(id, piece.at)) {
      return label(piece) + " overlaps another piece";
    }
    if (piece.blocks() != (std::ranges::count(near(piece.at, 0), id) == 1)) {
      return label(piece) + " is not where its footprint is";
    }
    if (piece.status == Status::Linked && piece.at != (*this)[piece.host].at) {
      return label(piece) + " has come apart from its host";
    }
  }
  return {};
}

}  // namespace evenfield
