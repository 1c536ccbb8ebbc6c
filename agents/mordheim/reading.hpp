#pragma once

// What an agent makes of the position, once a turn.

#include "agents/goals.hpp"
#include "sim/systems/mordheim/view.hpp"
#include "sim/systems/mordheim/volley.hpp"

namespace evenfield::mordheim {

/// A warrior, reduced to what the odds need.
struct Sheet {
  float worth = 0;  ///< Of putting him out of action: a gain for an enemy, a loss for a friend.
  float attacks = 0;
  int skill = 0;
  int strength = 0;
  int save_modifier = 0;
  int toughness = 0;
  int save = no_save;
  float frailty = 0;         ///< The chance that one unsaved wound puts him out of action.
  float spill = 0;           ///< The chance that he loses control of his mount, when he must test.
  float firepower = 0;       ///< Wounds a turn on an ordinary man, at long range.
  float holding = 0;         ///< Of keeping him from his errand, by a charge.
  bool is_prize = false;     ///< A neutral that the scenario rewards a side for harming.
  bool is_nuisance = false;  ///< Any other neutral.
  const Weapon* missile = nullptr;
  const Mount* mount = nullptr;  ///< For which the sheet was drawn up.
  Length threat_range = 0;  ///< Of an enemy, as the seat begins to move: 0 if he could not charge.

  /// One whose missile does less thinks of himself as a fighter.
  [[nodiscard]] bool is_marksman() const { return firepower >= 0.2F; }
};

/// A wagon that wins the game for whoever drives it off the table.
struct Quarry {
  PieceId wagon = PieceId::None;
  Point way_out;    ///< The direction of its edge.
  float stake = 0;  ///< Of its getting there or not. 0 once it cannot.
  bool is_ours = false;
  bool is_on_course = false;
};

/// A building from which everybody is shot at.
struct Hazard {
  const Volley* volley = nullptr;
  Openings openings;
  float volleys = 0;  ///< In a round.
  ById<PieceId, KnownAim, max_pieces> marks;
  ModelSet seen;

  /// At the warrior, if he stood there in the open.
  [[nodiscard]] KnownAim aim(const View& view, PieceId id, Point at) const {
    return aim_at(view, *volley, openings, at, id, false, marks[id]);
  }
};

struct Reading {
  ListById<PieceId, Sheet, max_pieces> sheets;
  Quarry quarry;
  std::optional<Hazard> hazard;
  bool has_places = false;  ///< The scenario makes some better than others.
  /// How hard the warband presses towards the enemy. It rises the longer a game goes on.
  float urgency = 1;
  bool is_scattered = false;
  Point centre;  ///< Of the seat's own warriors.
  int enemy_losses = 0;
  int valued_in_round = 0;
  int last_gain = 0;  ///< The round in which the enemy last lost a warrior.
};

/// The worth of the whole game, in the points that warriors are given.
inline constexpr float victory_worth = 14;

/// What stopping in frightening ground costs the warrior, as a share of his worth.
float fright_share(const View& view, PieceId id);

/// Brings the sheets and the quarry up to date.
void read_forces(const View& view, const Goals& goals, const Stakes& stakes, Reading& reading);
/// Does the rest, before the seat's warriors move.
void read_field(const View& view, const Goals& goals, Reading& reading);
/// Once the charges have been made.
void read_threats(const View& view, Seat seat, Reading& reading);
/// After one of the seat's own warriors has been given a place.
void note_place(const View& view, PieceId id, Point at, Reading& reading);

}  // namespace evenfield::mordheim
