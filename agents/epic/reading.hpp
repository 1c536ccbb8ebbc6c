#pragma once

// What an agent makes of the position, and keeps from one decision to the next.

#include "agents/epic/temper.hpp"
#include "agents/judgement.hpp"
#include "agents/stakes.hpp"
#include "agents/style.hpp"
#include "sim/systems/epic/view.hpp"

namespace evenfield::epic {

inline float chance_of(float need) { return std::clamp((7 - need) / 6, 0.0F, 1.0F); }

/// A detachment, summed up.
struct Sheet {
  Point at;
  UnitSet members;
  Length spread = 0;  ///< From its middle to its outer bases.
  Length speed = 0;
  Length range = 0;  ///< Of its usual weapon.
  Length longest_range = 0;
  Length charge_reach = 0;
  int units = 0;
  int size = 0;
  int shields = 0;
  int firepower = 0;
  int anti_tank = 0;
  int death_rays = 0;
  int barrages = 0;
  int assault = 0;
  int firefight = 0;
  int blows = 0;               ///< Close-combat dice, if all were in contact.
  int frontage = 0;            ///< How many could touch it.
  float armour = 0;            ///< In the open.
  float unsaved = 1;           ///< The share of hits that no save cancels.
  float points = 0;            ///< Of what is left, in hundreds.
  float hit_by_anti_tank = 0;  ///< A chance.
  bool is_engine = false;
  bool is_infantry = false;
  bool has_vehicles = false;
  bool is_stubborn = false;
};

/// What harm to a detachment is worth, to whichever side gains by it.
struct Price {
  float each_hit = 0;
  float first_hit = 0;
  float halving = 0;
  float wiping_out = 0;
  float morale = 0;      ///< What the casualty rules pay, if it ends the game broken.
  float dislodging = 0;  ///< Of driving it off its objectives.
  float backing = 0;     ///< Its friends' units that stand near it.
};

/// A place that is worth going to.
struct Goal {
  Box area;
  Length reach = 0;  ///< From which a unit counts as there.
  float each_turn = 0;
  float at_the_end = 0;
  float once = 0;
  bool needs_touch = false;
  bool is_for_nearest = false;  ///< It goes to the nearest unit.
  bool needs_bearer = false;    ///< No engine can have it.
  bool needs_fire = false;      ///< It is a bunker, and is reached by shooting at it.
  bool is_exit = false;
  Length rival_gap = 1000;  ///< Of the nearest enemy.
  float opposition = 0;     ///< The enemy's points near it, in hundreds.
  float share = 1;          ///< What is left of it for this detachment.
  std::string_view name;
};

using Goals = FixedList<Goal, 4>;

/// Terrain as a circle, which is quick to test.
struct Blot {
  Point at;
  Length radius;
  Patch patch;
};

struct Reading {
  ById<TallyId, float, max_tallies> vp;  ///< For a point of each tally.
  ById<PieceId, Sheet, max_detachments> sheets;
  ById<PieceId, Price, max_detachments> prices;
  ListById<PieceId, Goals, max_detachments> goals;
  FixedList<Goal, max_detachments> sites;  ///< Any detachment could take these.
  FixedList<Blot, max_features> woods;     ///< All that obscures sight.
  FixedList<Blot, max_features> hills;
  FixedList<Blot, max_features> covers;
  FixedList<Blot, max_features> hazards;
  std::size_t patches_read = 0;
  float caution = 1;
  int turns_left = 1;
  float lasting = 1;         ///< The chance that what stands now will still stand at the end.
  float partial_credit = 0;  ///< The share of a prize that harm short of it earns.
};

struct Context {
  const View& view;
  Seat seat;
  const Style& style;
  Judgement& judgement;
  Reading& reading;

  [[nodiscard]] Seat enemy() const { return enemy_of(seat); }
  [[nodiscard]] DetachmentSet enemies() const { return view.side(enemy()).present; }
  [[nodiscard]] const Sheet& sheet(PieceId id) const { return reading.sheets[id]; }
  [[nodiscard]] const Price& price(PieceId id) const { return reading.prices[id]; }
  /// For a point of an objective's or a mission's tally, to this agent.
  [[nodiscard]] float prize(TallyId tally) const { return style.objectives * reading.vp[tally]; }
};

/// Learns what each tally is worth, from the scenario's table of results.
void read_stakes(const Context& context, const Stakes& stakes);
void read_terrain(const Context& context);
void read_clock(const Context& context);
void write_sheet(const Context& context, PieceId id);
/// More care when ahead, and less when behind.
void read_score(const Context& context);

}  // namespace evenfield::epic
