#include "agents/planner.hpp"

#include <algorithm>

#include "agents/explain.hpp"
#include "agents/ways.hpp"

namespace evenfield {
namespace {

constexpr std::size_t compass_points = 96;
/// Twice round, so that a ring can start anywhere.
constexpr auto compass = compass_of<compass_points, 2>();

/// Proposals fall this much short of a limit, so that rounding never carries them over it.
constexpr Length margin = 0.02F;
constexpr Length least_step = 0.25F;
constexpr std::size_t least_ring = 6;
constexpr std::size_t most_aimed = max_candidates - least_ring - kernel_width;
constexpr Point sidestep = direction(1.0 / 14);

class Proposer {
 public:
  Proposer(const Piece& piece, MoveLimits limits, Candidates& candidates)
      : piece_(piece),
        full_(std::max(limits.reach - margin, 0.0F)),
        slow_(std::max(limits.uneven_reach - margin, 0.0F)),
        swerves_(limits.detour > 0),
        candidates_(candidates) {}

  /// A lure that cannot be reached in a straight line is replaced by a point along the way to it.
  void go_round_obstacles(Lure& lure, const Board& board, const RouteMap& routes) {
    const std::optional<Way> way =
        lure.slope > 0 ? way_round(board, routes, piece_, piece_.at, lure) : std::nullopt;
    if (!way) {
      return;
    }
    const Route& route = way->route;
    const Point corner = route.front();
    if (distance_squared(piece_.at, corner) <= square(full_ + piece_.radius)) {
      turn_corner(route);
    }
    if (way->length <= full_ && is_for_standing_beside(lure)) {
      add(route.back());
    } else if (way->length > full_) {
      const Point ahead =
          cut_short(piece_.at, route, std::max(full_, distance(piece_.at, corner))).back();
      lure = waypoint_for(lure, ahead, way->length - distance(piece_.at, ahead));
    }
  }

  /// The rules decide whether all of such a move is on a road.
  void follow_road(const Lure& lure, Length reach) {
    if (is_for_standing_beside(lure)) {
      add(step_towards(place_beside(lure, piece_.at), reach - margin));
    } else {
      add(step_towards(lure.at, reach - margin));
    }
  }

  void aim_at(const Lure& lure) {
    const Length left = lure.beyond(piece_.at);
    if (is_for_standing_beside(lure)) {
      aim_beside(lure, left);
      return;
    }
    if (lure.is_contact && left < full_) {
      aim_round(lure, left);
      return;
    }
    const Point goal =
        lure.area != nullptr ? lure.area->entry_point(piece_.at, piece_.radius + 1.5F) : lure.at;
    const Point ahead = heading(piece_.at, goal, piece_.facing);
    const Length wanted = lure.area != nullptr ? distance(piece_.at, goal) : left + margin;
    if (left <= 0) {
      // Deeper into an area, or back to the limit of a range.
      add(piece_.at + ahead * std::clamp(wanted, -slow_, slow_));
      return;
    }
    const Length step = std::min(std::max(wanted, 2 * least_step), full_);
    add(piece_.at + ahead * step);
    if (step > slow_) {
      add(piece_.at + ahead * slow_);
    }
    if (lure.area != nullptr || ((left < full_ || swerves_) && lure.bonus > 0)) {
      add(piece_.at + rotated(ahead, sidestep) * step);
      add(piece_.at + rotated(ahead, {sidestep.x, -sidestep.y}) * step);
    }
  }

  void stand_behind(const Escort& escort, Point threat) {
    const Point place =
        escort.at + heading(threat, escort.at) * (std::sqrt(escort.range_squared) - 1);
    const Point beside =
        escort.at + heading(escort.at, piece_.at) * (std::sqrt(escort.range_squared) - 0.5F);
    for (const Point point : {place, beside}) {
      if (distance_squared(piece_.at, point) <= square(full_)) {
        add(point);
      }
    }
  }

  /// Fills the last batch with moves all round, long and short in turn, from a random bearing.
  void fill_ring(Dice& dice) {
    const std::size_t first = candidates_.count;
    const std::size_t total = (first + least_ring + kernel_width - 1) / kernel_width * kernel_width;
    const std::size_t turn = compass_points / (total - first);
    auto bearing = static_cast<std::size_t>(dice.below(compass_points));
    const Point from = piece_.at;
    Length step = full_;
    Length next_step = slow_ < full_ ? slow_ : full_ / 2;
    for (std::size_t position = first; position < total; ++position, bearing += turn) {
      candidates_.x[position] = from.x + compass[bearing].x * step;
      candidates_.y[position] = from.y + compass[bearing].y * step;
      std::swap(step, next_step);
    }
    candidates_.count = total;
  }

 private:
  /// A footprint is wider than the base for which the way was found, so it stands off the corner.
  void turn_corner(const Route& route) {
    const Point corner = route.front();
    const Point outwards = heading(heading(corner, piece_.at) + heading(corner, route[1]), {0, 0});
    const Length clearance = piece_.radius - piece_.base_radius;
    const Point along = cut_short(piece_.at, route, full_ - clearance).back();
    add(along);
    add(along + outwards * clearance);
    add(cut_short(piece_.at, route, slow_ - clearance).back() + outwards * clearance);
  }

  [[nodiscard]] Point step_towards(Point goal, Length reach) const {
    return distance_squared(piece_.at, goal) <= square(reach)
               ? goal
               : piece_.at + heading(piece_.at, goal) * reach;
  }

  /// The nearest place may be taken, so those to either side of it are tried too.
  void aim_beside(const Lure& lure, Length left) {
    if (left <= 0) {
      return;
    }
    const Point nearest = place_beside(lure, piece_.at);
    add_exactly(step_towards(nearest, full_));
    if (left > slow_ && slow_ < full_) {
      add(step_towards(nearest, slow_));
    }
    const Point along = left_of(heading(piece_.at, nearest)) * (piece_.radius + 1);
    for (const float side : {1.0F, -1.0F, 2.0F, -2.0F}) {
      if (left < full_ || std::abs(side) == 1) {
        add(step_towards(place_beside(lure, nearest + along * side), full_));
      }
    }
  }

  /// Places that touch a token: the nearest, and those further round on either side.
  void aim_round(const Lure& lure, Length left) {
    constexpr std::array<Point, 5> turns{direction(0), direction(0.11), direction(-0.11),
                                         direction(0.25), direction(-0.25)};
    const Point outwards = heading(lure.at, piece_.at) * (lure.range - touching / 4);
    for (const Point turn : std::span(turns).first(left > 0 ? turns.size() : 0)) {
      add_exactly(step_towards(lure.at + rotated(outwards, turn), full_));
    }
    if (left > slow_) {
      add(step_towards(lure.at, slow_));
    }
  }

  /// However short the step.
  void add_exactly(Point place) {
    if (candidates_.count < most_aimed) {
      candidates_.add(place);
    }
  }

  void add(Point place) {
    if (distance_squared(piece_.at, place) >= square(least_step)) {
      add_exactly(place);
    }
  }

  const Piece& piece_;
  Length full_;
  Length slow_;
  bool swerves_;
  Candidates& candidates_;
};

/// Drops goals that another outweighs everywhere within reach.
void drop_outweighed(FixedList<Lure, max_features>& goals, Point from, Length reach) {
  FixedList<float, max_features> most;
  float best_least = 0;
  for (const Lure& lure : goals) {
    const Length left = std::max(lure.beyond(from), 0.0F);
    most.push_back(left <= reach ? lure.peak + 2 * lure.bonus
                                 : lure.peak - lure.slope * (left - reach));
    best_least = std::max(best_least, lure.peak - lure.slope * left);
  }
  std::size_t position = 0;
  goals.erase_if([&](const Lure& /*lure*/) { return most[position++] < best_least; });
}

}  // namespace

Survey::Survey(const Board& board, PieceId id, const Probes& probes, MoveLimits limits)
    : board_(board), id_(id), limits_(limits), first_proposal_(probes.size() + 1) {
  candidates_.add(board[id].at);
  for (const Point probe : probes) {
    candidates_.add(probe);
  }
}

const Passage& Survey::passage() const {
  if (!passage_) {
    passage_.emplace(board_, id_,
                     Passage::Limits{std::max(limits_.reach + limits_.detour, limits_.road_reach),
                                     limits_.enemy_berth, limits_.enemy_berth});
  }
  return *passage_;
}

void Survey::value_probes(const Outlook& outlook) {
  const Piece& piece = board_[id_];
  Length furthest = 0;
  for (std::size_t position = 1; position < first_proposal_; ++position) {
    furthest = std::max(furthest, distance(piece.at, candidates_.place(position)));
  }
  score_candidates({board_, piece, {}, outlook, furthest, furthest, first_proposal_}, candidates_);
}

void Survey::propose_moves(Outlook& outlook, const RouteMap& routes, Dice& dice) {
  const Piece& piece = board_[id_];
  if (board_.touches(limits_.slowed_by, piece.at, piece.radius)) {
    limits_.reach = limits_.uneven_reach;
  }
  Proposer proposer(piece, limits_, candidates_);
  if (routes.has_obstacles() || piece.avoids_uneven) {
    // Finding a way is dear, and prey matters little to a piece that has a goal.
    const std::span<Lure> aims =
        outlook.goals.empty() ? std::span<Lure>(outlook.prey) : outlook.goals;
    for (const std::span<Lure> lures : {aims, std::span<Lure>(outlook.company)}) {
      for (Lure& lure : lures) {
        proposer.go_round_obstacles(lure, board_, routes);
      }
    }
  }
  if (limits_.road_reach > limits_.reach && board_.touches({Going::Road}, piece.at, 0)) {
    for (const Lure& lure : outlook.goals) {
      proposer.follow_road(lure, limits_.road_reach);
    }
  }
  first_straight_ = candidates_.count;
  drop_outweighed(outlook.goals, piece.at, limits_.reach);
  for (const std::span<Lure> lures : {std::span<Lure>(outlook.goals), std::span<Lure>(outlook.prey),
                                      std::span<Lure>(outlook.company)}) {
    for (const Lure& lure : lures) {
      proposer.aim_at(lure);
    }
  }
  if (!outlook.dangers.empty()) {
    const Point threat = std::ranges::max_element(outlook.dangers, {}, &Danger::loss)->at;
    for (const Escort& escort : outlook.escorts) {
      proposer.stand_behind(escort, threat);
    }
  }
  const std::size_t last_aimed = candidates_.count;
  proposer.fill_ring(dice);

  // A piece that may detour has its way found place by place, so the others can wait until then.
  const bool may_detour = limits_.detour > 0;
  candidates_.exact = !may_detour;
  score_candidates({board_, piece, may_detour ? Passage::Obstacles() : passage().obstacles(),
                    outlook, limits_.reach, limits_.uneven_reach, first_straight_,
                    limits_.slowed_by, passage().ramparts(), may_detour},
                   candidates_);
  for (std::size_t position = first_straight_; position < last_aimed; ++position) {
    if (candidates_.open[position] == Candidates::blocked) {
      best_blocked_ = std::max(best_blocked_, candidates_.value[position]);
    }
  }
}

Prospect Survey::prospect(std::size_t position) const {
  return {candidates_.place(position), candidates_.goal[position], candidates_.risk[position],
          candidates_.value[position],
          position >= first_straight_ && candidates_.exact && candidates_.open[position] == 1};
}

std::vector<Prospect> Survey::rivals_of(Point taken) const {
  return evenfield::rivals_of(taken, candidates_, first_proposal_);
}

std::optional<Prospect> Survey::take_best(Judgement& judgement) {
  while (const std::optional<std::size_t> best =
             best_open(candidates_, first_proposal_, judgement)) {
    const Prospect taken = prospect(*best);
    candidates_.open[*best] = 0;
    if (limits_.detour == 0 || board_
                                   .near(taken.at, board_[id_].radius - 2 * tolerance,
                                         PieceSet::everything() - PieceSet{id_})
                                   .empty()) {
      return taken;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> best_open(const Candidates& candidates, std::size_t first,
                                     Judgement& judgement) {
  std::optional<std::size_t> best;
  float best_value = worthless;
  int level = 0;
  static constexpr Candidates::Column all_alike{};
  const Candidates::Column& values = judgement.is_blind() ? all_alike : candidates.value;
  const std::size_t count = candidates.count;
  for (std::size_t position = first; position < count; ++position) {
    const float value = values[position];
    if (value < best_value || candidates.open[position] <= 0) {
      continue;
    }
    level = value > best_value ? 1 : level + 1;
    best_value = value;
    // Each of the candidates that are level so far is kept with equal chance.
    if (level == 1 || judgement.dice().below(level) == 0) {
      best = position;
    }
  }
  return best;
}

}  // namespace evenfield
