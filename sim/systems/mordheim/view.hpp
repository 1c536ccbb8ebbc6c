#pragma once

#include <cmath>

#include "sim/referee/position.hpp"
#include "sim/systems/mordheim/state.hpp"

namespace evenfield::mordheim {

/// Reads a game. Rules and agents ask it the same questions.
class View : public Position<Ruleset, State> {
 public:
  using Position::Position;

  [[nodiscard]] const Options& options() const { return rules().options; }
  [[nodiscard]] Ground ground() const {
    return {board(), state().lie, numbers().woods_sight, numbers().cover_range};
  }
  /// `None` in the neutrals' turn.
  [[nodiscard]] Seat active() const {
    return state().is_wild_turn ? Seat::None : field().clock.active;
  }

  [[nodiscard]] const Model& model(PieceId id) const { return state().models[id]; }
  [[nodiscard]] const Warrior& warrior(PieceId id) const { return *model(id).warrior; }
  [[nodiscard]] const Side& side(Seat seat) const {
    return seat == Seat::None ? state().wild : state().sides[seat];
  }
  /// The wagon that the piece is, or is aboard.
  [[nodiscard]] const Wagon& wagon(PieceId id) const { return state().wagons[model(id).wagon]; }

  [[nodiscard]] ModelSet warriors_of(Seat seat) const {
    return side(seat).roster & state().present;
  }
  [[nodiscard]] ModelSet enemies_of(Seat seat) const { return side(seat).rivals & state().present; }
  /// Its own and its allies'.
  [[nodiscard]] ModelSet friends_of(Seat seat) const {
    return state().present - side(seat).rivals - state().bystanders;
  }
  /// Its enemies, less the neutrals.
  [[nodiscard]] ModelSet rival_warriors(Seat seat) const {
    return enemies_of(seat) - state().wild.roster;
  }
  [[nodiscard]] ModelSet enemy_wagons(Seat seat) const {
    return side(seat).rivals & state().vehicles;
  }
  /// The enemy pieces that can be shot at or charged, if they are seen.
  [[nodiscard]] ModelSet targets_of(Seat seat) const {
    return (enemies_of(seat) - state().aboard - state().hidden) | enemy_wagons(seat);
  }

  [[nodiscard]] bool is_neutral(PieceId id) const { return state().wild.roster.contains(id); }
  [[nodiscard]] bool is_present(PieceId id) const { return state().present.contains(id); }
  [[nodiscard]] bool is_standing(PieceId id) const { return state().standing.contains(id); }
  [[nodiscard]] bool is_aboard(PieceId id) const { return state().aboard.contains(id); }
  [[nodiscard]] bool is_wagon(PieceId id) const { return state().vehicles.contains(id); }
  /// Standing, and not fleeing.
  [[nodiscard]] bool is_steady(PieceId id) const {
    return is_standing(id) && !model(id).is_fleeing;
  }
  [[nodiscard]] bool is_large(PieceId id) const {
    return is_wagon(id) || model(id).mount != nullptr || warrior(id).has(Ability::Large);
  }

  /// Those whom it could strike. A crew fights boarders first, and then whoever touches the wagon.
  [[nodiscard]] ModelSet opponents(PieceId id) const {
    return is_aboard(id) ? opponents_aboard(id) : model(id).foes;
  }
  [[nodiscard]] bool is_engaged(PieceId id) const { return !opponents(id).empty(); }
  /// Whether an opponent who can fight holds it in combat.
  [[nodiscard]] bool is_held(PieceId id) const;

  [[nodiscard]] int stat(PieceId id, Stat stat) const {
    const int usual = warrior(id).profile[stat];
    return rules().has_modifiers ? static_cast<int>(std::lround(modified(id, stat, usual))) : usual;
  }
  /// Its Movement, or its mount's.
  [[nodiscard]] Length pace(PieceId id) const {
    const Mount* mount = model(id).mount;
    const int usual = (mount != nullptr ? mount->profile : warrior(id).profile)[Stat::Move];
    return rules().has_modifiers ? modified(id, Stat::Move, usual) : static_cast<Length>(usual);
  }
  [[nodiscard]] const Arms& arms(PieceId id) const {
    return model(id).bout.is_first_round ? warrior(id).first_round : warrior(id).later_rounds;
  }
  /// Before modifiers. In close combat a shield counts only if a hand is free for it.
  [[nodiscard]] int armour_save(PieceId id, bool in_combat) const {
    const Armour& armour = warrior(id).armour;
    const Mount* mount = model(id).mount;
    const bool has_shield = in_combat ? arms(id).has_shield : armour.has_shield;
    return armour.save - (has_shield ? 1 : 0) - (mount != nullptr ? mount->save_bonus : 0);
  }
  /// Its own, or its leader's where he is near enough to help.
  [[nodiscard]] int leadership(PieceId id) const;
  [[nodiscard]] Length leader_range(Seat seat) const {
    return side(seat).warband->leader_range.value_or(numbers().leader_range);
  }

  [[nodiscard]] Traveller traveller(PieceId id) const;
  /// A crew looks out from the middle of its wagon.
  [[nodiscard]] Eye eye(PieceId id, Point at) const;
  [[nodiscard]] Exposure look(PieceId from, PieceId at) const {
    return ground().look(eye(from, piece(from).at), piece(at).at, piece(at).radius);
  }
  /// The nearest of the pieces, or none.
  [[nodiscard]] PieceId nearest(PieceId id, ModelSet among) const;

 private:
  [[nodiscard]] ModelSet opponents_aboard(PieceId id) const;
  [[nodiscard]] float modified(PieceId id, Stat stat, int usual) const;
};

}  // namespace evenfield::mordheim
