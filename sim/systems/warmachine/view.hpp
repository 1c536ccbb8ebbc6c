#pragma once

#include "sim/core/sight.hpp"
#include "sim/referee/position.hpp"
#include "sim/systems/warmachine/state.hpp"

namespace evenfield::warmachine {

/// Questions about a game, which the rules and the agents both ask.
class View : public Position<Ruleset, State> {
 public:
  using Position::Position;

  [[nodiscard]] const Model& model(PieceId id) const { return state().models[id]; }
  [[nodiscard]] const Profile& profile(PieceId id) const { return *model(id).profile; }
  [[nodiscard]] const Squad& squad_of(PieceId id) const { return state().squads[model(id).squad]; }
  [[nodiscard]] const Side& side(Seat seat) const { return state().sides[seat]; }
  [[nodiscard]] int stat(PieceId id, Stat stat) const { return model(id).stats[stat]; }
  [[nodiscard]] Length speed(PieceId id) const {
    return static_cast<Length>(stat(id, Stat::Speed));
  }

  /// Safe to ask of any id.
  [[nodiscard]] bool is_alive(PieceId id) const {
    return index_of(id) < max_models && state().alive.contains(id);
  }
  [[nodiscard]] ModelSet standing(Seat seat) const { return side(seat).models & state().alive; }
  [[nodiscard]] ModelSet enemies_of(Seat seat) const { return state().alive - side(seat).models; }
  [[nodiscard]] ModelSet squad_mates(PieceId id) const {
    return squad_of(id).members & state().alive;
  }
  /// Null for a piece that is no token.
  [[nodiscard]] const TokenState* token(PieceId id) const;
  [[nodiscard]] bool is_carrier(PieceId id) const { return !piece(id).carried.empty(); }

  [[nodiscard]] Length control_range(PieceId caster) const {
    return static_cast<Length>(numbers().control_multiple * profile(caster).essence);
  }
  /// Whether it is in the control area of its side's caster.
  [[nodiscard]] bool is_in_control(PieceId id) const;
  /// The focus or fury that it can spend, or be forced for.
  [[nodiscard]] int spendable(PieceId id) const;
  [[nodiscard]] bool is_in_formation(PieceId id) const;
  [[nodiscard]] bool has_pathfinder(PieceId id) const {
    return profile(id).has(Ability::Pathfinder) ||
           (model(id).surge != nullptr && model(id).surge->pathfinder);
  }
  [[nodiscard]] int working_fists(PieceId id) const;
  /// The beasts to which a warlock could pass a hit.
  [[nodiscard]] ModelSet transfer_targets(PieceId id) const;
  /// The damage that it can yet take before it drops its tokens, or 0 if no amount will do that.
  [[nodiscard]] int damage_to_drop(PieceId id) const;

  [[nodiscard]] SightTerms sight_terms(PieceId id, PieceId target) const {
    return {piece(target).radius - tolerance, numbers().forest_sight,
            profile(id).has(Ability::Eyeless)};
  }
  /// `viewer` may be a copy of the piece, set down somewhere else.
  [[nodiscard]] bool sees(PieceId id, const Piece& viewer, PieceId target) const;
  [[nodiscard]] bool sees(PieceId id, PieceId target) const { return sees(id, piece(id), target); }
  [[nodiscard]] bool can_strike(PieceId id, PieceId target, Length range) const;
  /// Whether it engages the enemies in its melee range.
  [[nodiscard]] bool is_on_guard(PieceId id) const {
    return !model(id).is_helpless() && profile(id).melee_range > 0 && !squad_of(id).is_fleeing;
  }
  [[nodiscard]] bool engages(PieceId id, PieceId target) const {
    return is_on_guard(id) && !model(target).is_helpless() &&
           can_strike(id, target, profile(id).melee_range);
  }
  /// The enemies that are near enough to engage it or be engaged.
  [[nodiscard]] ModelSet enemies_at_hand(PieceId id) const;
  [[nodiscard]] bool is_engaged(PieceId id) const {
    return enemies_at_hand(id).any_of([&](PieceId enemy) { return engages(enemy, id); });
  }
  /// The enemies that it engages or is engaged by.
  [[nodiscard]] ModelSet in_melee_with(PieceId id) const;
};

/// Whether any part of a base there is in the piece's front arc.
inline bool is_in_front(const Piece& piece, Point at, Length radius) {
  return dot(at - piece.at, piece.facing) > -radius;
}

}  // namespace evenfield::warmachine
