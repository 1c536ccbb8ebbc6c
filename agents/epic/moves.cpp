#include "agents/epic/moves.hpp"

#include "agents/epic/appraisal.hpp"
#include "agents/epic/errands.hpp"
#include "sim/systems/epic/counters.hpp"
#include "sim/systems/epic/describe.hpp"
#include "sim/systems/epic/movement.hpp"

namespace evenfield::epic {
namespace {

constexpr std::array<Point, 2> to_either_side{direction(0.14), direction(-0.14)};
/// Places nearer together than this are one candidate.
constexpr Length same_place = 2;
/// The danger, for each 100 points of the detachment, at which it thinks of drawing back.
constexpr float worth_backing_off = 0.3F;

class MoveChooser {
 public:
  MoveChooser(const Context& context, PieceId id)
      : context_(context),
        view_(context.view),
        id_(id),
        sheet_(context.sheet(id)),
        goals_(context.reading.goals[id]),
        appraiser_(context, id),
        best_(context.judgement),
        is_broken_(view_.is(id, Mark::Broken)),
        is_on_table_(view_.piece(id).on_table()),
        step_(allowance_for(view_, id, Orders::Advance, sheet_.speed)),
        march_(view_.may(id, Stat::March) ? allowance_for(view_, id, Orders::March, sheet_.speed)
                                          : step_),
        creep_(allowance_for(view_, id, Orders::Overwatch, sheet_.speed)),
        room_(view_.board().table().shrunk(view_.piece(id).base_radius)),
        from_(is_on_table_ ? sheet_.at : entry()) {}

  Action choose() {
    if (is_on_table_) {
      consider({.verb = Verb::Move, .detachment = id_}, from_, nullptr);
    }
    if (!view_.may(id_, Stat::Move)) {
      return is_on_table_ ? best_.option() : Action{};
    }
    const Point threat = appraiser_.towards_danger();
    if (is_broken_ || -danger_here_ >= worth_backing_off * sheet_.points) {
      try_place(from_ - threat * step_);
    }
    try_cover();
    if (is_broken_) {
      for (const Point turn : to_either_side) {
        try_place(from_ - rotated(threat, turn) * step_);
      }
      return best_.option();
    }
    for (const Goal& goal : goals_) {
      try_goal(goal);
    }
    try_enemies();
    const Point forwards =
        goals_.empty() ? threat : heading(from_, clamped(from_, goals_.front().area), threat);
    for (const Point turn : to_either_side) {
      try_place(from_ + rotated(forwards, turn) * step_);
    }
    if (!best_.has_option()) {
      try_place(from_ + inwards_from(view_.edge(context_.seat)) * step_, true);
    }
    return best_.option();
  }

 private:
  /// The place on its own edge that is nearest to whatever it is going for.
  [[nodiscard]] Point entry() const {
    Point towards = view_.board().table().centre();
    if (!goals_.empty()) {
      towards = clamped(towards, goals_.front().area);
    }
    return clamped(towards, view_.line_of(view_.edge(context_.seat)));
  }

  [[nodiscard]] float worth_of_goals(Point at, const Goal* reached) const {
    float sum = 0;
    for (const Goal& goal : goals_) {
      Length gap = &goal == reached ? 0 : gap_to_goal(context_, id_, goal, at);
      gap = goal.needs_touch && &goal != reached ? std::max(gap, 1.0F) : gap;
      float worth = worth_of_gap(context_, id_, goal, gap);
      if (goal.is_for_nearest && gap == 0) {
        // Only the nearest unit holds it, and an enemy that has yet to move may come nearer.
        const Length own =
            &goal == reached ? 0 : std::max(distance_to(goal.area, at) - sheet_.spread, 0.0F);
        worth *= own + 1 < goal.rival_gap ? 1 - 0.15F * own / goal.reach : temper.second_nearest;
      }
      sum += worth;
    }
    return sum;
  }

  void consider(Action action, Point place, const Goal* reached) {
    const bool marches = action.orders == Orders::March;
    Appraisal appraisal = appraiser_.at(from_, place, marches);
    danger_here_ = place == from_ ? appraisal.danger : danger_here_;
    appraisal.goals = is_broken_ ? 0 : worth_of_goals(place, reached);
    const auto offer = [&](Orders orders) {
      action.orders = orders;
      best_.consider(action, appraisal.on(orders), [&] {
        return Note{"Where to go, and on what orders",
                    {describe(view_, action), focus_of(action), appraisal.reasons(orders)}};
      });
    };
    if (marches || is_broken_) {
      offer(action.orders);
      return;
    }
    const bool is_short =
        is_on_table_ && reached == nullptr && distance(from_, place) <= creep_ + tolerance;
    offer(is_short ? Orders::Overwatch : Orders::Advance);
    if (appraisal.assault > 0 && view_.may(id_, Stat::Charge)) {
      offer(Orders::Assault);
    }
  }

  void try_place(Point place, bool is_wanted_anyway = false) {
    place = clamped(place, room_);
    const auto is_the_same = [&](Point other) {
      return distance_squared(place, other) < square(same_place);
    };
    if (!is_wanted_anyway &&
        (is_the_same(from_) || std::ranges::any_of(tried_, is_the_same) || tried_.full())) {
      return;
    }
    if (!tried_.full()) {
      tried_.push_back(place);
    }
    const bool marches = !is_broken_ && distance(from_, place) > step_ + tolerance;
    consider({.verb = Verb::Move,
              .detachment = id_,
              .orders = marches ? Orders::March : Orders::Advance,
              .at = place},
             place, nullptr);
  }

  /// A step, and a march if that does not get it there.
  void try_towards(Point place) {
    const Length length = distance(from_, place);
    const Point way = heading(from_, place);
    try_place(from_ + way * std::min(length, step_));
    if (length > step_ + same_place && march_ > step_) {
      try_place(from_ + way * std::min(length, march_));
    }
  }

  /// Returns whether one of its units can get to the very spot.
  bool try_touching(const Goal& goal) {
    const Point spot = goal.area.centre();
    if (!is_on_table_ || view_.units(id_).empty()) {
      return false;
    }
    const Length gap =
        goal.is_exit ? distance(way_out(view_, id_)->from, spot) - view_.piece(id_).base_radius
                     : view_.gap_to(id_, spot);
    if (gap > march_) {
      return false;
    }
    const bool marches = gap > step_;
    Action action{
        .verb = Verb::Move, .detachment = id_, .orders = marches ? Orders::March : Orders::Advance};
    action.leaves = goal.is_exit;
    action.touches = !goal.is_exit;
    action.at = clamped(spot, room_);
    consider(
        action,
        from_ + heading(from_, spot) * std::min(distance(from_, spot), marches ? march_ : step_),
        &goal);
    return !marches;
  }

  void try_goal(const Goal& goal) {
    if (goal.is_exit && !bearer_in(view_, id_)) {
      return;
    }
    const Point spot = clamped(from_, goal.area);
    if ((goal.needs_touch || goal.is_for_nearest) && try_touching(goal) && !goal.is_exit) {
      return;
    }
    const Length gap = gap_to_goal(context_, id_, goal, from_);
    if (gap > 0) {
      try_towards(from_ + heading(from_, spot) * (gap + (goal.is_exit ? -same_place : same_place)));
    }
  }

  void try_cover() {
    for (const Blot& cover : context_.reading.covers) {
      const Arm arm = sheet_.is_engine ? Arm::Engine : Arm::Vehicle;
      if (distance_squared(from_, cover.at) > square(step_ + cover.radius / 2) ||
          2 * cover.radius < sheet_.spread ||
          (!sheet_.is_infantry && cover.patch.kind->hazards[arm] == Hazard::Barred)) {
        continue;
      }
      try_place(from_ + heading(from_, cover.at) * std::min(distance(from_, cover.at), step_));
    }
  }

  void try_enemies() {
    if (const PieceId target = appraiser_.favourite(false); target != PieceId::None) {
      const Sheet& enemy = context_.sheet(target);
      const Length wanted = sheet_.range + enemy.spread - sheet_.spread - same_place;
      const Point way = heading(from_, enemy.at);
      const Length ahead = distance(from_, enemy.at) - wanted;
      if (ahead > 0) {
        try_towards(from_ + way * ahead);
      }
      try_place(from_ + way * creep_ * (ahead > 0 ? 1.0F : -1.0F));
    }
    if (const PieceId target = appraiser_.favourite(true); target != PieceId::None) {
      // It stops short of snap fire.
      const Sheet& enemy = context_.sheet(target);
      const Length ahead = distance(from_, enemy.at) - enemy.spread - sheet_.spread -
                           view_.numbers().snap_fire_range - 1;
      try_place(from_ + heading(from_, enemy.at) * std::clamp(ahead, 0.0F, step_));
    }
  }

  const Context& context_;
  const View& view_;
  PieceId id_;
  const Sheet& sheet_;
  const Goals& goals_;
  Appraiser appraiser_;
  Best<Action> best_;
  bool is_broken_;
  bool is_on_table_;
  Length step_;
  Length march_;
  Length creep_;  ///< On Overwatch.
  Box room_;
  Point from_;
  float danger_here_ = 0;
  FixedList<Point, 32> tried_;
};

}  // namespace

Action choose_move(const Context& context, PieceId id) { return MoveChooser(context, id).choose(); }

}  // namespace evenfield::epic
