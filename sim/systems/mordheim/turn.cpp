#include "sim/systems/mordheim/turn.hpp"

#include <utility>

#include "sim/systems/mordheim/charging.hpp"
#include "sim/systems/mordheim/combat.hpp"
#include "sim/systems/mordheim/crew.hpp"
#include "sim/systems/mordheim/driving.hpp"
#include "sim/systems/mordheim/movement.hpp"
#include "sim/systems/mordheim/muster.hpp"
#include "sim/systems/mordheim/nerve.hpp"
#include "sim/systems/mordheim/neutrals.hpp"
#include "sim/systems/mordheim/shooting.hpp"

namespace evenfield::mordheim {
namespace {

void end_turn(Play& play) {
  for (const PieceId id : play.warriors_of(play.active())) {
    if (play.model(id).unsteady_turns > 0) {
      --play.edit(id).unsteady_turns;
      play.refresh(id);
    }
  }
  play.edit().phase = Phase::Begin;
  if (std::exchange(play.edit().is_wild_turn, false)) {
    play.referee().settle();
  } else {
    play.referee().end_turn();
  }
}

/// The fallen in shallow water drift with it, or drown.
void lie_in_water(Play& play, PieceId id) {
  const Point at = play.piece(id).at;
  const Patch* water = play.is_aboard(id) ? nullptr : play.ground().patch_at(at, {Effect::Water});
  if (water == nullptr) {
    return;
  }
  if (play.model(id).injury == Injury::Stunned) {
    if (play.warrior(id).armour.save < no_save ||
        !play.tests(id, "Initiative, not to drown", play.stat(id, Stat::Initiative))) {
      play.tell(id, "drowns");
      put_out_of_action(play, id, {});
    }
    return;
  }
  const auto length = static_cast<Length>(play.roll(id, "to drift"));
  const Slide drift = slide(play.board(), id, water->flow, {.length = length, .is_slowed = false});
  if (can_stand(play, id, drift.end)) {
    relocate(play, id, {drift.end});
  }
}

void regenerate(Play& play, PieceId id) {
  constexpr int heals_on = 5;
  const int left = play.piece(id).wounds_left;
  if (left < play.stat(id, Stat::Wounds) && play.passes(id, "to heal a wound", heals_on)) {
    play.edit_board().set_wounds_left(id, left + 1);
  }
}

void recover(Play& play, PieceId id) {
  Model& model = play.edit(id);
  model.conduct = {.goad = std::exchange(model.next_goad, Goad::Fresh)};
  if (model.warrior->has(Ability::Regenerates)) {
    regenerate(play, id);
  }
  if (model.turns_to_sink > 0 && --model.turns_to_sink == 0) {
    play.count(Counted::Sunk);
    play.tell(id, "sinks");
    put_out_of_action(play, id, {});
  } else if (model.injury != Injury::None) {
    lie_in_water(play, id);
  }
  if (model.injury == Injury::Stunned || model.injury == Injury::KnockedDown) {
    model.conduct.has_stood_up = model.injury == Injury::KnockedDown;
    model.injury = model.conduct.has_stood_up ? Injury::None : Injury::KnockedDown;
    play.refresh(id);
    play.tell(id, "{}", model.conduct.has_stood_up ? "stands up" : "comes round");
    look_about(play, id);
  }
  if (model.is_fleeing && play.is_standing(id)) {
    try_to_rally(play, id);
  }
}

void note_who_is_hemmed_in(Play& play) {
  const State& state = play.state();
  const ModelSet own = play.warriors_of(play.active());
  for (const PieceId enemy : (play.enemies_of(play.active()) & state.standing) - state.hidden) {
    const Piece& piece = play.piece(play.is_aboard(enemy) ? play.wagon(enemy).piece : enemy);
    if (play.model(enemy).is_fleeing) {
      continue;
    }
    for (const PieceId id :
         play.board().near(piece.at, piece.radius + play.numbers().run_block_range, own)) {
      play.edit(id).conduct.is_hemmed_in = true;
    }
  }
}

void begin_recovery(Play& play) {
  if (!play.field().absentees.empty()) {
    welcome_reserves(play);
  }
  const ModelSet own = play.warriors_of(play.active());
  for (const PieceId id : own) {
    recover(play, id);
  }
  note_who_is_hemmed_in(play);
  play.edit().pending = own.where([&](PieceId id) {
    return play.warrior(id).has(Ability::Animosity) && play.warrior(id).rank == Rank::Henchman;
  });
  play.edit().phase = Phase::Animosity;
}

void begin_wild_turn(Play& play, ModelSet neutrals) {
  State& state = play.edit();
  state.wild_round = state.field.clock.round;
  state.is_wild_turn = true;
  state.pending = neutrals;
  state.phase = Phase::Prowling;
  play.referee().note("the neutrals have their turn");
  for (const PieceId id : neutrals) {
    recover(play, id);
  }
}

/// Neutrals neither shoot nor choose, so their turn goes straight on to close combat.
void stir_the_next(Play& play) {
  State& state = play.edit();
  if (state.pending.empty()) {
    state.phase = Phase::Combat;
    begin_combat(play);
    return;
  }
  const PieceId id = state.pending.front();
  state.pending.erase(id);
  stir(play, id);
}

void begin_turn(Play& play) {
  if (const ModelSet neutrals = neutrals_due(play); !neutrals.empty()) {
    begin_wild_turn(play, neutrals);
    return;
  }
  play.referee().begin_turn();
  const Seat seat = play.active();
  if (play.field().is_over()) {
    return;
  }
  for (const PieceId id : play.state().vehicles.empty() ? ModelSet{} : play.state().present) {
    play.edit(id).has_used_luck = false;
  }
  if (play.side(seat).has_routed) {
    play.referee().end_turn();
  } else if (must_test_for_rout(play, seat)) {
    play.edit().phase = Phase::Rout;
  } else {
    begin_recovery(play);
  }
}

void answer_rout(Play& play, bool gives_up) {
  if (gives_up) {
    play.count(Counted::RoutChosen);
  }
  if (!gives_up && take_rout_test(play, play.active())) {
    begin_recovery(play);
    return;
  }
  rout(play, play.active());
  if (!play.field().is_over()) {
    end_turn(play);
  }
}

void make_compulsory_moves(Play& play) {
  for (const PieceId id : play.warriors_of(play.active()) & play.state().standing) {
    if (play.model(id).is_fleeing && !play.is_engaged(id)) {
      flee_to_the_edge(play, id);
    }
  }
  begin_driving(play);
  play.edit().phase = Phase::Moves;
}

void end_moves(Play& play) {
  for (const PieceId id : play.options().spurs ? play.warriors_of(play.active()) : ModelSet{}) {
    if (!play.model(id).conduct.has_spurred_badly || play.model(id).mount == nullptr) {
      continue;
    }
    if (const std::optional<Goad> goad = roll_mishap(play, id)) {
      play.edit(id).next_goad = *goad;
    } else {
      whoa_boy(play, id, {});
    }
  }
  end_driving(play);
  play.edit().phase = Phase::Shooting;
}

bool allows_in_moves(const View& view, const Action& action) {
  if (action.verb == Verb::Drive) {
    return allows_drive(view, action);
  }
  return action.verb == Verb::Embark || action.verb == Verb::Alight ? allows_transfer(view, action)
                                                                    : allows_movement(view, action);
}

void pass(Play& play) {
  switch (play.state().phase) {
    case Phase::Rout:
      answer_rout(play, false);
      break;
    case Phase::Charges:
      make_compulsory_moves(play);
      break;
    case Phase::Moves:
      end_moves(play);
      break;
    default:
      play.edit().phase = Phase::Combat;
      begin_combat(play);
  }
}

}  // namespace

bool step_turn(Play& play) {
  State& state = play.edit();
  if (state.charge.charger != PieceId::None) {
    return press_charge(play);
  }
  switch (state.phase) {
    case Phase::Begin:
      begin_turn(play);
      return false;
    case Phase::Animosity:
      if (state.pending.empty()) {
        state.phase = Phase::Charges;
      } else {
        const PieceId id = state.pending.front();
        state.pending.erase(id);
        test_animosity(play, id);
      }
      return false;
    case Phase::Prowling:
      stir_the_next(play);
      return false;
    case Phase::Combat:
      if (fight_on(play)) {
        return true;
      }
      end_combat(play);
      end_turn(play);
      return false;
    default:
      state.asked = play.active();
      return true;
  }
}

bool allows_in_turn(const View& view, const Action& action) {
  const State& state = view.state();
  if (state.charge.charger != PieceId::None) {
    return allows_interception(view, action);
  }
  if (state.phase == Phase::Combat) {
    return allows_strike(view, action);
  }
  if (action.verb == Verb::Pass) {
    return true;
  }
  switch (state.phase) {
    case Phase::Rout:
      return action.verb == Verb::Rout;
    case Phase::Charges:
      return allows_charge(view, action);
    case Phase::Moves:
      return allows_in_moves(view, action);
    default:
      return allows_shot(view, action);
  }
}

void apply_in_turn(Play& play, const Action& action) {
  if (play.state().charge.charger != PieceId::None) {
    apply_interception(play, action);
    return;
  }
  switch (action.verb) {
    case Verb::Pass:
      pass(play);
      break;
    case Verb::Rout:
      answer_rout(play, true);
      break;
    case Verb::Charge:
      declare_charge(play, action.model, action.target, action.leap);
      break;
    case Verb::Drive:
      drive(play, action);
      break;
    case Verb::Embark:
    case Verb::Alight:
      apply_transfer(play, action);
      break;
    case Verb::Shoot:
      fire(play, action);
      break;
    case Verb::Strike:
      apply_strike(play, action);
      break;
    default:
      apply_movement(play, action);
  }
}

}  // namespace evenfield::mordheim
