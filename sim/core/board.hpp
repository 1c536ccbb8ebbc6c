#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/change_log.hpp"
#include "sim/core/footprints.hpp"
#include "sim/core/formation.hpp"
#include "sim/core/id_set.hpp"
#include "sim/core/terrain.hpp"

namespace evenfield {

enum class Status : std::uint8_t {
  Waiting,  ///< Not yet deployed, or in reserve.
  OnTable,
  Linked,  ///< Goes wherever its host goes, and takes no room.
  Destroyed,
  LeftTable,
  SetAside,  ///< It takes no part in this game.
};

enum class Link : std::uint8_t { None, CarriedBy, Rides, Inside };

enum class MemberId : std::uint8_t {};

inline constexpr std::size_t max_counters = 4;

/// The values of a scenario's counters.
using Counts = std::array<std::int16_t, max_counters>;

inline constexpr std::size_t max_spread_members = 384;

/// One member of a spread piece.
struct Member {
  Point at;
  FeatureId ground = FeatureId::None;  ///< The uppermost layer of terrain at its centre.
  bool is_idle = false;                ///< It neither holds nor contests a place.
};

/// Anything that stands on the table: a unit, a single model or a token.
struct Piece {
  Point at;
  Length radius = 0;       ///< Of the whole footprint, which shrinks with losses.
  Length base_radius = 0;  ///< Of one member. The formation narrows to this as it moves.
  Seat seat = Seat::None;
  Status status = Status::Waiting;
  bool solid = true;  ///< A token is not: it blocks neither movement nor sight.
  Link link = Link::None;
  PieceId host = PieceId::None;
  std::uint8_t group = 0;  ///< Its class, within which fractions of worth are summed.
  int strength = 1;        ///< Members alive.
  int full_strength = 1;
  float worth = 0;  ///< Of each member.
  Point facing{0, 1};
  IdSet<MemberId> members;  ///< Which are alive.
  TagSet tags;
  SeatSet seen_by = SeatSet::everything();
  std::string_view name;  ///< Owned by the rules.
  TagSet carried;         ///< The tags of the pieces that it carries.
  /// Set while it garrisons a building. Distances and sight then run from the walls.
  const Shape* walls = nullptr;
  FeatureId building = FeatureId::None;
  bool lodges = false;           ///< It may share a building with another piece.
  bool avoids_uneven = false;    ///< It never stands in or crosses uneven ground.
  std::uint8_t loot = 0;         ///< Counters that it has collected.
  std::uint8_t wounds_left = 1;  ///< Above 1 only for a single model that takes several to kill.

  bool hurdle = false;    ///< A token that pieces may cross, but not stop on.
  bool prone = false;     ///< It blocks movement, but not sight.
  std::uint8_t unit = 0;  ///< Above 0 where single models form a unit: the same for them all.
  /// Where its members each have a place of their own: the position of the first among the board's.
  /// `at` and `radius` are then those of a circle round them all.
  std::int16_t first_member = -1;
  std::uint32_t entered =
      0;  ///< A bit for each feature that it is in, where a rule asks about entering.
  Counts counts{};

  [[nodiscard]] bool on_table() const { return status == Status::OnTable; }
  [[nodiscard]] bool is_spread() const { return first_member >= 0; }
  [[nodiscard]] bool blocks() const {
    return on_table() && solid && walls == nullptr && !is_spread();
  }
  [[nodiscard]] bool is_enemy_of(Seat other) const { return seat != other && seat != Seat::None; }
};

using Places = FixedList<Point, max_members>;

/// Where a living member stands, counting from 0 in order of their ids.
Point member_place(const Piece& piece, int position);
Places member_places(const Piece& piece);

/// `gap`, where at least one of the two is a garrison.
Length gap_from_walls(const Piece& first, const Piece& second);

/// Edge to edge.
inline Length gap(const Piece& first, const Piece& second) {
  if (first.walls != nullptr || second.walls != nullptr) [[unlikely]] {
    return gap_from_walls(first, second);
  }
  return distance(first.at, second.at) - first.radius - second.radius;
}
inline bool within(const Piece& first, const Piece& second, Length range) {
  if (first.walls != nullptr || second.walls != nullptr) [[unlikely]] {
    return gap_from_walls(first, second) <= range + tolerance;
  }
  return distance_squared(first.at, second.at) <=
         square(first.radius + second.radius + range + tolerance);
}
int members_within(const Piece& piece, const Piece& other, Length range);

/// Whether every base is wholly in the area.
bool wholly_inside(const Piece& piece, const Shape& area);
/// Members whose base has its centre in the area.
int members_inside(const Piece& piece, const Shape& area);
/// Members whose whole base is in the area.
int members_wholly_inside(const Piece& piece, const Shape& area);
/// Members with any part of their base within range of the area.
int members_near(const Piece& piece, const Shape& area, Length range);

/// "a's Warlord"
std::string label(const Piece& piece);

/// The one owner of where everything is, in every rule system.
class Board {
 public:
  Board() = default;
  Board(Point size, const Terrain& terrain) { lay_out(size, terrain); }

  /// For a board that is still empty.
  void lay_out(Point size, const Terrain& terrain);

  [[nodiscard]] Box table() const { return {{0, 0}, size_}; }
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] const FixedList<Piece, max_pieces>& pieces() const { return pieces_; }
  [[nodiscard]] IdRange<PieceId> ids() const { return IdRange<PieceId>(pieces_.size()); }
  [[nodiscard]] bool has(PieceId id) const { return index_of(id) < pieces_.size(); }
  const Piece& operator[](PieceId id) const { return pieces_[index_of(id)]; }
  const Feature& operator[](FeatureId id) const { return terrain_[index_of(id)]; }
  [[nodiscard]] IdRange<FeatureId> feature_ids() const {
    return IdRange<FeatureId>(terrain_.size());
  }
  [[nodiscard]] bool has(Goings goings) const { return goings_.meets(goings); }
  [[nodiscard]] IdSet<FeatureId> high_features() const { return high_; }
  [[nodiscard]] IdSet<FeatureId> covering_features() const { return covering_; }
  /// Those that are anything more than open ground to a piece that moves or stands there.
  [[nodiscard]] IdSet<FeatureId> telling_features() const { return telling_; }
  /// The pieces that are in buildings. They have no footprint, so `near` leaves them out.
  [[nodiscard]] const PieceList& garrisons() const { return garrisons_; }
  /// The pieces that are hurdles whenever they lie on the table.
  [[nodiscard]] const PieceList& hurdles() const { return hurdles_; }
  /// The spread pieces on the table, among the first 64.
  [[nodiscard]] IdSet<PieceId> spread_on_table() const {
    return IdSet<PieceId>::from_bits(spread_.low());
  }
  [[nodiscard]] const ChangeLog& changes() const { return changes_; }
  [[nodiscard]] std::uint32_t revision() const { return changes_.revision(); }

  /// Adds a piece off the table, with `strength` members.
  PieceId add(Piece piece);
  void place(PieceId id, Point at, Point facing);
  /// The same as `add`, for a piece whose members will each be placed. It has no footprint.
  PieceId add_spread(Piece piece);
  [[nodiscard]] const Member& member(const Piece& piece, MemberId id) const {
    return members_[static_cast<std::size_t>(piece.first_member) + index_of(id)];
  }
  /// `enclose` must follow, once the piece's members are all in place.
  Member& edit_member(PieceId id, MemberId member) {
    return members_[static_cast<std::size_t>((*this)[id].first_member) + index_of(member)];
  }
  /// Draws a spread piece's circle anew.
  void enclose(PieceId id, Point facing);

  /// Removes up to `count` members, last first, and returns how many went.
  int remove_members(PieceId id, int count);
  void remove_member(PieceId id, MemberId member);
  void leave_table(PieceId id);
  void set_aside(PieceId id) {
    edit(id).status = Status::SetAside;
    note_footprint(id);
  }
  void link(PieceId id, Link link, PieceId host);
  /// `walls` is the building's shape, in storage that outlives every copy of the board.
  void garrison(PieceId id, FeatureId building, const Shape& walls);
  void set_loot(PieceId id, int loot) { edit(id).loot = static_cast<std::uint8_t>(loot); }
  void set_wounds_left(PieceId id, int wounds) {
    edit(id).wounds_left = static_cast<std::uint8_t>(wounds);
  }
  void set_tags(PieceId id, TagSet tags) { edit(id).tags = tags; }
  void set_prone(PieceId id, bool prone) { edit(id).prone = prone; }
  void set_seat(PieceId id, Seat seat) { edit(id).seat = seat; }
  void set_entered(PieceId id, std::uint32_t features) { edit(id).entered = features; }
  void set_counts(PieceId id, Counts counts) { edit(id).counts = counts; }

  /// Makes the host carry these tags, or not, without carrying the piece that has them.
  void set_led(PieceId host, TagSet tags, bool is_led) {
    Piece& piece = edit(host);
    piece.carried = is_led ? piece.carried | tags : piece.carried - tags;
  }

  /// For a single model, which must then have room.
  void set_radius(PieceId id, Length radius) {
    Piece& piece = edit(id);
    piece.radius = piece.base_radius = radius;
    note_footprint(id);
  }
  /// Makes a destroyed piece whole again, off the table.
  void revive(PieceId id);
  /// Does nothing where the table already holds all that it can.
  void add_feature(const Feature& feature);
  void show_to(PieceId id, SeatSet seats) { edit(id).seen_by = seats; }
  void shift_feature(std::size_t feature, Point offset);

  /// The solid pieces on the table with any part within `range` of the place.
  [[nodiscard]] PieceSet near(Point place, Length range,
                              PieceSet among = PieceSet::everything()) const {
    return footprints_.near(place, range + tolerance, among & blockers_);
  }
  /// The same among the first 64 pieces.
  [[nodiscard]] IdSet<PieceId> near_among(Point place, Length range, IdSet<PieceId> among) const {
    return IdSet<PieceId>::from_bits(
        near(place, range, PieceSet::from_words(among.bits(), 0)).low());
  }
  /// The same for spread pieces, by the circles that enclose them.
  [[nodiscard]] IdSet<PieceId> spread_near(Point place, Length range, IdSet<PieceId> among) const {
    return IdSet<PieceId>::from_bits(
        footprints_.near(place, range + tolerance, PieceSet::from_words(among.bits(), 0) & spread_)
            .low());
  }
  /// The solid pieces within `range` of the line, and perhaps a few that are just beyond it.
  [[nodiscard]] PieceSet along(Segment line, Length range, PieceSet among) const {
    return footprints_.along(line, range + 2 * tolerance, among & blockers_);
  }
  /// Whether a disc there is on the table and out of impassable ground.
  [[nodiscard]] bool ground_holds(Point at, Length radius) const;
  /// The same for a piece. At a crossing it forms a column, and only its middle need be clear.
  [[nodiscard]] bool ground_holds(const Piece& piece, Point at) const;
  /// Whether the building admits the piece, and has room for it beside those already there.
  [[nodiscard]] bool can_house(PieceId id, FeatureId building) const;
  /// The other piece in the same building, if there is one.
  [[nodiscard]] PieceId housemate(PieceId id) const;
  /// The narrowest frontage of the crossings that the place is in, or 0.
  [[nodiscard]] int frontage_at(Point place) const;
  /// Whether the piece's footprint would fit there.
  [[nodiscard]] bool has_room(PieceId id, Point at) const;
  [[nodiscard]] bool touches(Goings goings, Point at, Length radius) const;
  [[nodiscard]] bool crosses(Goings goings, Segment sweep, Length radius) const;
  /// The best cover that holds at least `share` of the members.
  [[nodiscard]] Cover cover_of(const Piece& piece, float share) const;

  /// What is physically wrong with the board, or nothing.
  [[nodiscard]] std::string broken_invariant() const;

 private:
  /// A feature that is not open ground, with the box that holds it: most are ruled out on that
  /// alone.
  struct Hindrance {
    Box bounds;
    Goings going;
    FeatureId feature;
  };

  void index_terrain();
  /// Whether `meets` holds for some such feature whose box overlaps the area.
  template <class Meets>
  [[nodiscard]] bool any_hindrance(Goings goings, Box area, Meets meets) const;

  Piece& edit(PieceId id) {
    changes_.note(id);
    return pieces_[index_of(id)];
  }
  template <class Change>
  void change_guests(PieceId host, Change change);
  /// Moves a piece with its guests, and theirs in turn.
  void carry(PieceId id, Point at);
  void note_footprint(PieceId id);
  /// Takes the piece out of its building, or away from its host.
  void release(PieceId id);

  Point size_;

  ChangeLog changes_;
  Goings goings_;  ///< The kinds that the terrain has.
  Terrain terrain_;
  FixedList<Hindrance, max_features> hindrances_;
  IdSet<FeatureId> high_;
  IdSet<FeatureId> covering_;
  IdSet<FeatureId> telling_;
  FixedList<Piece, max_pieces> pieces_;
  Footprints footprints_;
  PieceSet blockers_;
  PieceSet spread_;  ///< Those that are on the table.
  FixedList<Member, max_spread_members> members_;
  PieceList garrisons_;
  PieceList hurdles_;
  PieceList guests_;  ///< Those that have ever been linked to a host, in order of their ids.
};

}  // namespace evenfield
