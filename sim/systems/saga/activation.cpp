// One activation: a move, a shot or a rest.

#include <algorithm>

#include "sim/systems/saga/buildings.hpp"
#include "sim/systems/saga/combat.hpp"
#include "sim/systems/saga/movement.hpp"
#include "sim/systems/saga/reactions.hpp"

namespace evenfield::saga {
namespace {

bool has_enemy_in_range(const View& view, PieceId unit) {
  const Piece& shooter = view.piece(unit);
  const Length range = view.shooting_range(unit);
  return std::ranges::any_of(view.board().pieces(), [&](const Piece& other) {
    return other.seat != shooter.seat && other.on_table() && within(shooter, other, range);
  });
}

/// Records a move or a shot, and returns the fatigue that it costs.
int exert(Play& play, const Activation& activation) {
  Unit& unit = play.edit(activation.unit);
  ++unit.activations;
  ++unit.exertions;
  return activation.tires && unit.exertions > 1 ? 1 : 0;
}

void begin_move(Play& play, Activation& activation) {
  const std::optional<UnitSet> obligation = obligation_of(play, activation);
  const bool held = is_held(play, activation.unit);
  activation.may_stand =
      play.rules().options.pinned_may_stand && !held && activation.joins == PieceId::None;
  activation.must_stand = !obligation && activation.may_stand;
  if (activation.must_stand) {
    activation.step = Activation::Step::Move;
    return;
  }
  if (!obligation) {
    play.count(Counted::CancelledMove);
    play.note_about(activation.unit, held ? "is too near an enemy to move"
                                          : "must engage but cannot, so its move is cancelled");
    play.finish();
    return;
  }
  const auto is_a_warlord = [&](PieceId enemy) { return play.profile(enemy).warlord; };
  if (play.numbers().pride && play.profile(activation.unit).warlord &&
      obligation->any_of(is_a_warlord)) {
    activation.may_stand = false;
    play.count(Counted::Pride);
    play.note_about(activation.unit, "is bound by Pride to attack the enemy warlord");
  }
  activation.must_engage = *obligation;
  activation.step = Activation::Step::Move;
}

void begin(Play& play, Activation& activation) {
  // A reaction may have killed or exhausted the unit since it was activated.
  if (!play.can_take(activation.unit, activation.order)) {
    play.finish();
    return;
  }
  ++play.referee().field().activations;
  if (activation.order == Order::Move) {
    begin_move(play, activation);
  } else if (activation.order == Order::Shoot) {
    activation.step = Activation::Step::Shoot;
  } else {
    ++play.edit(activation.unit).activations;
    play.count(Counted::Rest);
    play.change_fatigue(activation.unit, -1, "rest");
    play.finish();
  }
}

bool allows_partner(const View& view, const Activation& activation, PieceId partner) {
  return partner == PieceId::None ||
         (view.numbers().side_by_side && view.profile(activation.unit).warlord &&
          view.stands_for(partner, view.owner(activation.unit)) && view.can_obey(partner));
}

bool allows_move(const View& view, const Activation& activation, const Action& action) {
  const PieceId unit = activation.unit;
  if (action.verb == Verb::Pass || activation.must_stand) {
    return action.verb == Verb::Pass && (activation.must_engage.empty() || activation.may_stand);
  }
  const Reach reach = reach_of(view, unit, activation.bands_lost);
  if (action.verb == Verb::Charge) {
    return !activation.is_reaction && view.may(unit, Stat::MayCharge) &&
           view.can_be_attacked(action.target, view.owner(unit)) &&
           (activation.must_engage.empty() || activation.must_engage.contains(action.target)) &&
           allows_partner(view, activation, action.partner) &&
           is_legal_charge(view, unit, reach, action.target, action.route);
  }
  return activation.must_engage.empty() &&
         ((action.verb == Verb::Enter && can_enter(view, unit, reach.uneven, action.building)) ||
          (action.verb == Verb::Move && is_legal_move(view, unit, reach, action.route)));
}

void make_move(Play& play, const Activation& activation, const Action& action) {
  const PieceId unit = activation.unit;
  if (action.verb == Verb::Enter) {
    play.count(Counted::Entry);
    play.referee().garrison(unit, action.building);
  } else if (action.verb != Verb::Pass) {
    play.referee().move(unit, action.route);
  }
  ++play.edit(unit).moves;
  play.change_fatigue(unit, exert(play, activation), "a further move");
  const Piece& piece = play.piece(unit);
  if (play.profile(unit).tires_in_uneven_ground &&
      play.board().touches(play.uneven_for(unit), piece.at, piece.radius)) {
    play.change_fatigue(unit, 1, "horses in uneven ground");
  }
  play.referee().report({.kind = EventKind::MoveEnd, .piece = unit, .actor = piece.seat});
  play.referee().settle();
}

/// Ends an activation in which nobody was engaged or shot at.
void end_quietly(Play& play, const Activation activation) {
  play.finish();
  if (activation.order == Order::Move && play.piece(activation.unit).on_table()) {
    play.referee().report({.kind = EventKind::QuietMoveEnd,
                           .piece = activation.unit,
                           .actor = play.owner(activation.unit)});
    play.referee().settle();
  }
}

/// The chargers who start near enough to end within VS of the enemy.
int figures_in_reach(const View& view, const Activation& activation, const Action& charge) {
  const Piece& mover = view.piece(activation.unit);
  const Piece& enemy = view.piece(charge.target);
  if (mover.walls != nullptr) {
    return mover.strength;
  }
  const Reach reach = reach_of(view, activation.unit, activation.bands_lost);
  const bool open_going =
      fits_reach(view, activation.unit, {reach.open, 0, 0, reach.slowed_by}, charge.route);
  const Length spare = (open_going ? reach.open : reach.uneven) - length_of(mover.at, charge.route);
  const Length limit = gap(mover, enemy) + std::max(spare, 0.0F) + view.band(Band::VeryShort);
  return std::max(members_within(mover, enemy, limit), 1);
}

void charge(Play& play, const Activation activation, const Action& action) {
  const Fighter fighter{activation.unit, figures_in_reach(play, activation, action)};
  play.finish();
  make_move(play, activation, action);
  if (!play.profile(action.target).immune) {
    play.change_fatigue(action.target, activation.frightens, "terrified");
  }
  if (activation.joins != PieceId::None) {
    play.count(Counted::SideBySide);
    std::get<Melee>(play.top()).combat.attackers.push_back(fighter);
    return;
  }
  play.begin(Melee{.combat = {.attackers = {fighter}, .defender = {action.target}}});
  if (action.partner != PieceId::None) {
    play.edit(play.owner(activation.unit)).we_obey_used = true;
    play.count(Counted::WeObey);
    play.begin(Activation{.unit = action.partner, .order = Order::Move, .joins = action.target});
  }
}

void shoot(Play& play, const Activation activation, const Action& action) {
  if (action.verb == Verb::Pass) {
    end_quietly(play, activation);
    return;
  }
  play.finish();
  const Fighter shooter{
      .unit = activation.unit,
      .pool = shooting_pool(play, activation.unit, action.target),
      .fatigue_after = activation.step == Activation::Step::FreeShot ? 0 : exert(play, activation)};
  play.count(Counted::Shooting);
  play.begin(Shot{.combat = {.attackers = {shooter}, .defender = {action.target}}});
}

}  // namespace

Next step(Play& play, Activation& activation) {
  const Seat seat = play.owner(activation.unit);
  switch (activation.step) {
    case Activation::Step::Reactions:
      if (finds_a_reactor(play, activation)) {
        return Prompt{activation.reactor, Question::React};
      }

      begin(play, activation);
      return std::nullopt;
    case Activation::Step::Move:
      return Prompt{seat, Question::Move};
    default:
      if (play.can_take(activation.unit, Order::Shoot) &&
          has_enemy_in_range(play, activation.unit)) {
        return Prompt{seat, Question::Target};
      }
      end_quietly(play, activation);
      return std::nullopt;
  }
}

bool allows(const View& view, const Activation& activation, const Action& action) {
  if (activation.step == Activation::Step::Reactions) {
    return allows_reaction(view, activation, action);
  }
  if (activation.step == Activation::Step::Move) {
    return allows_move(view, activation, action);
  }
  return action.verb == Verb::Pass ||
         (action.verb == Verb::Shoot &&
          view.can_be_attacked(action.target, view.owner(activation.unit)) &&
          shooting_pool(view, activation.unit, action.target) > 0);
}

void apply(Play& play, Activation& activation, const Action& action) {
  if (activation.step == Activation::Step::Reactions) {
    apply_reaction(play, activation, action);
  } else if (activation.step != Activation::Step::Move) {
    shoot(play, activation, action);
  } else if (action.verb == Verb::Charge) {
    charge(play, activation, action);
  } else {
    make_move(play, activation, action);
    activation.step = Activation::Step::FreeShot;
    if (!play.profile(activation.unit).shoots_after_moving) {
      end_quietly(play, activation);
    }
  }
}

}  // namespace evenfield::saga
