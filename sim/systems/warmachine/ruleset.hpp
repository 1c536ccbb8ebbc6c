#pragma once

#include <memory>

#include "sim/referee/scenario.hpp"
#include "sim/systems/warmachine/army.hpp"

namespace evenfield::warmachine {

/// Of all sides together.
inline constexpr std::size_t max_models = 64;
inline constexpr std::size_t max_players = 4;
using ModelSet = IdSet<PieceId>;

/// The numbers of the base rules, as the system file explains them.
struct Numbers {
  ById<Base, Length, 3> base_radius;
  Length melee_range = 0;
  Length reach = 0;
  Length charge_bonus = 0;
  Length charge_minimum = 0;
  int run_multiple = 0;
  int control_multiple = 0;
  int most_focus = 0;
  int camping_armour = 0;
  int back_strike = 0;
  int free_strike = 0;
  int aim = 0;
  int target_in_melee = 0;
  int concealment = 0;
  int cover = 0;
  int camouflage = 0;
  int elevation = 0;
  int wall_in_melee = 0;
  Length cover_range = 0;
  Length forest_sight = 0;
  Length stealth_range = 0;
  Length spray_width = 0;
  int helpless_defence = 0;
  int crippled_defence = 0;
  int shield = 0;
  int defensive_line = 0;
  int flank = 0;
};

/// How a scenario has tokens handled.
struct Options {
  enum class Throwers : std::uint8_t { Fists, AnyCarrier, Nobody };

  bool penalty_bars_charge = true;  ///< One to SPD from the scenario, like any other.
  bool pick_up_after_run = false;
  float drop_share =
      1;  ///< A carrier that loses more than this share of its boxes in a turn drops all.
  bool drop_counts_round = false;  ///< In place of the turn.
  bool masterless_drop = false;
  Throwers throwers = Throwers::Fists;
};

/// The rules whose use is counted in every game.
enum class Counted : std::uint8_t {
  Run,
  Charge,
  FreeStrike,
  Spell,
  Feat,
  Push,
  HeadButt,
  Slam,
  Throw,
  Frenzy,
  Transfer,
  Flight,
  TokenThrown,
  TokenShakenLoose
};
inline constexpr std::array<std::string_view, 14> counted_rule_names{
    "run",  "charge", "free strike", "spell",    "feat",   "push",         "head-butt",
    "slam", "throw",  "frenzy",      "transfer", "flight", "token thrown", "token shaken loose"};

struct Ruleset {
  std::shared_ptr<const Scenario> scenario;
  Numbers numbers;
  Options options;
  /// By seat, place in the turn order, and role.
  BySeat<std::array<std::array<std::shared_ptr<const Army>, max_players>, max_players>> armies;
  ById<Counted, RuleId, counted_rule_names.size()> counted;
  /// Whether a scenario's modifiers can come and go at any time, and not only with tokens.
  bool modifiers_drift = false;
};

}  // namespace evenfield::warmachine
