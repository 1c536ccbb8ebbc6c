#include "sim/systems/flames/stride.hpp"

#include <cmath>
#include <utility>

namespace evenfield::flames {
namespace {

/// How far short of a line a team stops, or how far over it.
constexpr Length hair = 0.05F;
/// Less than this is no move.
constexpr Length shuffle = 0.2F;
/// In radii of a base, for a team that finds its place taken.
constexpr float step_back = 1.4F;

Length allowance_on(const View& view, TeamId id, const GroundKind& kind, const Gait& gait) {
  const Mobility mobility = view.type(id).mobility;
  if (kind.hazards[mobility] == Hazard::Impassable ||
      (gait.is_doubled && (kind.is_rough() || kind.visibility))) {
    return 0;
  }
  const Length rate =
      std::max(view.stat(id.platoon, Stat::Move, view.rules().rate(mobility, kind)), 0.0F);
  if (gait.allowance) {
    return std::min(*gait.allowance, is_manhandled(mobility) || rate == 0 ? rate : endless);
  }
  return gait.is_doubled ? 2 * rate : rate;
}

/// How far a base can go before it is within range of another. One that is there already may only
/// go away.
Length clear_run(const Stride& stride, Length radius, Base other, Length range) {
  const Point offset = other.at - stride.from;
  const Length along = dot(offset, stride.way);
  const float spare = square(radius + other.radius + range) - (dot(offset, offset) - square(along));
  return along <= 0 || spare <= 0 ? endless : std::max(along - std::sqrt(spare) - tolerance, 0.0F);
}

}  // namespace

Stride stride_over_ground(const View& view, TeamId id, Point from, Point to, const Gait& gait) {
  const Mobility mobility = view.type(id).mobility;
  const Box table = view.board().table().shrunk(view.piece(id.platoon).base_radius);
  to = clamped(to, table);
  Stride stride{from, heading(from, to), distance(from, to)};
  bool is_exempt = view.options().testing == Options::Testing::OnEntering;
  view.ground().walk(from, stride.way, stride.length, [&](const Stretch& stretch) {
    const GroundKind& kind = *stretch.kind;
    // Slower ground limits the whole move, unless the team stops before it.
    stride.length =
        std::min(stride.length, std::max(allowance_on(view, id, kind, gait), stretch.from - hair));
    const auto is_alike = [&](const Crossing& crossing) {
      return crossing.kind->kind == kind.kind;
    };
    is_exempt = is_exempt && kind.kind == view.ground().at(from).kind;
    const bool is_risky =
        kind.is_mined ? stretch.from > 0 : kind.hazards[mobility] != Hazard::None && !is_exempt;
    if (is_risky && !stride.crossings.full() && std::ranges::none_of(stride.crossings, is_alike)) {
      stride.crossings.push_back({&kind, stretch.from});
    }
    return stretch.to < stride.length;
  });
  return stride;
}

bool is_vacant(const View& view, PlatoonSet among, Base base) {
  const Board& board = view.board();
  for (const PieceId id : view.near(among, base, 0)) {
    const Piece& piece = board[id];
    const float nearest = square(piece.base_radius + base.radius - tolerance);
    for (const MemberId member : piece.members) {
      if (distance_squared(board.member(piece, member).at, base.at) <= nearest) {
        return false;
      }
    }
  }
  return board.table().shrunk(base.radius - tolerance).contains(base.at);
}

Mover::Mover(Play& play, PieceId id, const Gait& gait)
    : play_(play),
      id_(id),
      gait_(gait),
      room_(play.board().table().shrunk(play.piece(id).base_radius - tolerance)) {
  Length furthest = 0;
  const TeamType* last = nullptr;
  for (const MemberId member : play.able(id)) {
    if (const TeamType* type = &play.type({id, member}); std::exchange(last, type) != type) {
      const Rates& rates = play.numbers().rates[type->mobility];
      furthest = std::max({furthest, rates.road, rates.open, rates.rough});
    }
  }
  furthest = gait.allowance.value_or(play.stat(id, Stat::Move, furthest) *
                                     (gait.is_doubled ? 2.0F : 1.0F));
  enemies_ = play.near(play.enemies(id), play.circle(id), furthest + gait.standoff);
  const Piece& piece = play.piece(id);
  for (const MemberId member : IdRange<MemberId>(static_cast<std::size_t>(piece.full_strength))) {
    bases_.add(piece.members.contains(member) ? play.at({id, member}) : Bases::nowhere,
               2 * piece.base_radius);
  }
  const PlatoonSet friends = play.on_table(piece.seat) - PlatoonSet{id};
  for (const PieceId other : play.near(friends, play.circle(id), furthest)) {
    for (const MemberId member : play.teams(other)) {
      if (const Base base = play.base({other, member}); within(base, play.circle(id), furthest)) {
        bases_.add(base.at, piece.base_radius + base.radius);
      }
    }
  }
}

bool Mover::is_clear(MemberId member, Point at) const {
  return bases_.have_room_for(index_of(member), at) && room_.contains(at);
}

Stride Mover::plan(MemberId member, Point to) const {
  const Base base = play_.base({id_, member});
  Stride stride = stride_over_ground(play_, {id_, member}, base.at, to, gait_);
  for (const PieceId enemy : play_.near(enemies_, base, stride.length + gait_.standoff)) {
    for (const MemberId other : play_.teams(enemy)) {
      stride.length =
          std::min(stride.length,
                   clear_run(stride, base.radius, play_.base({enemy, other}), gait_.standoff));
    }
  }
  return stride;
}

bool Mover::passes_test(TeamId id, const GroundKind& kind) {
  const Verdict* earlier = std::ranges::find(verdicts_, kind.kind, &Verdict::kind);
  if (earlier != verdicts_.end()) {
    return earlier->is_passed;
  }
  const bool is_severe = kind.hazards[play_.type(id).mobility] == Hazard::VeryDifficult;
  const int need = is_severe ? play_.skill_test(id_) : play_.numbers().difficult_going;
  const int face = play_.d6();
  // A replay that told of every test that was passed would be of little else.
  if (face < need && play_.journal() != nullptr) {
    play_.tell_roll(play_.name_of(id), fmt::format("in the {}", kind.name), {&face, 1}, need);
  }
  if (play_.options().testing == Options::Testing::EachPlatoon) {
    verdicts_.push_back({kind.kind, face >= need});
  }
  return face >= need;
}

void Mover::come_to_grief(TeamId id, const GroundKind& kind) {
  if (goes_on_foot(play_.type(id).mobility)) {
    play_.count(Counted::Halted);
    play_.tell(id, "finds no way through");
    return;
  }
  play_.count(Counted::Bogged);
  play_.tell(id, "bogs down");
  Platoon& platoon = play_.edit(id_);
  platoon.bogged.insert(id.member);
  if (kind.holds_fast) {
    platoon.held_fast.insert(id.member);
  }
}

std::optional<Point> Mover::place_along(MemberId member, const Stride& stride,
                                        Length length) const {
  const Length radius = play_.piece(id_).base_radius;
  for (; length >= shuffle; length -= step_back * radius) {
    const Point end = stride.from + stride.way * length;
    if (is_clear(member, end)) {
      return end;
    }
    // A team may step round one who is in its place, onto the same ground and no further.
    if (length <= 2 * radius) {
      continue;
    }
    const FeatureId ground = play_.ground().feature_at(end);
    for (const Length aside : {1.5F * radius, -1.5F * radius}) {
      const Point beside =
          stride.from + heading(stride.from, end + left_of(stride.way) * aside) * length;
      if (is_clear(member, beside) && play_.ground().feature_at(beside) == ground &&
          play_.nearest(play_.near(enemies_, {beside, radius}, gait_.standoff), {beside, radius})
                  .gap >= gait_.standoff) {
        return beside;
      }
    }
  }
  return std::nullopt;
}

void Mover::go(MemberId member, const Stride& stride, Point facing) {
  const TeamId id{id_, member};
  std::optional<Point> end = place_along(member, stride, stride.length);
  if (!end) {
    return;
  }
  Platoon& platoon = play_.edit(id_);
  platoon.deeds.moved.insert(member);
  platoon.dug_in.erase(member);
  const Length length = distance(stride.from, *end);
  for (const Crossing& crossing : stride.crossings) {
    if (crossing.from < length && crossing.kind->is_mined) {
      platoon.on_mines.insert(member);
      play_.edit().on_mines.insert(id_);
    } else if (crossing.from < length && !passes_test(id, *crossing.kind)) {
      come_to_grief(id, *crossing.kind);
      const Length stop = crossing.from + (goes_on_foot(play_.type(id).mobility) ? -hair : hair);
      end = place_along(member, stride, std::min(stop, length));
      break;
    }
  }
  play_.put(id, end.value_or(stride.from), facing);
  bases_.move(index_of(member), play_.at(id));
}

void Mover::test_in_place(MemberId member) {
  const TeamId id{id_, member};
  const GroundKind& kind = play_.ground_under(id);
  if (kind.hazards[play_.type(id).mobility] != Hazard::None && !passes_test(id, kind)) {
    come_to_grief(id, kind);
  }
}

}  // namespace evenfield::flames
