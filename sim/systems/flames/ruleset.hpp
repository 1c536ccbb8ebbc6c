#pragma once

#include <memory>

#include "sim/core/d6.hpp"
#include "sim/referee/scenario.hpp"
#include "sim/systems/flames/commitment.hpp"
#include "sim/systems/flames/ground.hpp"

namespace evenfield::flames {

inline constexpr std::size_t max_companies = 2;
inline constexpr std::size_t max_markers = 8;
inline constexpr std::size_t max_strikes = 8;

/// What a scenario's modifiers can change, and then forbid.
enum class Stat : std::uint8_t {
  Move,
  Skill,
  Motivation,
  HitOn,
  Save,
  MayMove,
  MayShoot,
  MayBombard,
  MayAssault,
  MayDigIn
};
inline constexpr std::array<std::string_view, 5> stat_names{"move", "skill", "motivation", "hit_on",
                                                            "save"};
inline constexpr std::array<std::string_view, 5> deed_names{"move", "shoot", "bombard", "assault",
                                                            "dig_in"};

struct Rating {
  int test = 4;
  int hit_on = 3;
  Length tank_command = 6;
  Length command = 4;
};

struct Rates {
  Length road = 0;
  Length open = 0;
  Length rough = 0;
};

struct Numbers {
  BySkill<Rating> ratings;
  ById<Motivation, int, motivation_names.size()> motivation_tests;
  ByMobility<Rates> rates;
  Length foot_radius = 0;
  Length vehicle_radius = 0;
  Length standoff = 0;  ///< Only an assault brings a team nearer to an enemy.
  Length double_standoff = 0;
  int difficult_going = 2;
  Length long_range = 0;
  int infantry_save = 3;
  int gun_save = 5;
  int hits_to_pin = 5;
  Weapon machine_gun;
  int ranging_attempts = 3;
  Length template_side = 0;
  Length danger_close = 0;
  Length charge = 0;
  Length defensive_fire_range = 0;
  Length strike_range = 0;
  Length ambush_in_sight = 0;
  Length ambush_in_cover = 0;
  int mine_anti_tank = 5;
  int mine_firepower = 1;
};

/// The `[options]` of a scenario: the rules that depart from the rulebook, and their rulings.
struct Options {
  enum class Testing : std::uint8_t { EachTeam, EachPlatoon, OnEntering };
  enum class MarkerBenefit : std::uint8_t { FirstTime, None, Always };
  enum class Exposure : std::uint8_t { Always, AfterFiring, Unconcealed };

  Testing testing = Testing::EachTeam;
  bool is_dark_only_at_target = false;
  bool limits_sight_only_at_ends = false;
  Length flash_range = endless;  ///< To which a team that has fired is seen in the dark.
  bool six_ranges_in = false;
  Length unseen_spotting_range = 0;
  int unseen_spotting_penalty = 1;
  bool anybody_spots_unseen = false;
  bool repeats_unseen = false;
  bool any_cover_stops_bursts = false;
  Length exposed_within = 0;  ///< For guns with a cleared field of fire.
  Exposure exposure = Exposure::Always;
  MarkerBenefit marker_benefit = MarkerBenefit::FirstTime;
  bool markers_ignore_limits = false;
  bool any_leader_spots = false;
  bool may_withdraw = false;
  bool orders_come_before_terrain = false;
};

struct Strike {
  std::string name;
  RuleId rule{};
  int uses = 1;
  int first_round = 1;
  int last_round = 1;
  bool opens_turn = false;  ///< It comes before all else, and not in the step of shooting.
  bool is_spotted = false;  ///< By a leader, who must range in. Otherwise it falls on any point.
  Point size;               ///< Along its owner's front, and then in depth.
  int hits_on = 4;
  int anti_tank = 0;
  int firepower = 6;
  std::optional<Length> clearance;  ///< From its middle to any friend, in place of `danger_close`.
};

/// What the scenario's `[[company]]` says of one role.
struct Terms {
  enum class OffTable : std::uint8_t { None, AsListed, All };
  /// When reinforcements are put on the edge: as their turn starts, or as one of their side's ends.
  enum class Staging : std::uint8_t { AtOnce, TurnBefore, TurnLate };

  std::optional<Skill> skill;
  std::optional<Motivation> motivation;
  bool is_dug_in = false;
  float reserve_share = 0;
  int reserves_on = 5;
  int ambushes = 0;
  OffTable off_table = OffTable::AsListed;
  bool clears_fields_of_fire = false;
  bool bombards_from_canopy = false;  ///< With no cleared field, and so unseen.
  int canopy_penalty = 0;             ///< To range in on a team under one.
  bool penalises_only_off_table = false;
  int markers = 0;
  BySkill<int> marker_prices;
  bool has_one_price_for_all = false;
  std::vector<Point> marker_places;  ///< Of the first few. Their owner places the rest.
  float share_fielded = 1;  ///< Of its list, where neither a role nor a campaign says what it has.
  int prepared_positions = 0;
  std::optional<Tag> free_unit;
  float held_back = 0;  ///< A share of what is present, by value or else by teams.
  bool holds_back_by_teams = false;
  Staging staging = Staging::AtOnce;
  ById<Call, Arrival, call_names.size()> arrivals;
  std::vector<Strike> strikes;

  [[nodiscard]] int cost_of_markers(const Company& company) const {
    return marker_prices[skill.value_or(company.main_skill())] *
           (has_one_price_for_all ? std::min(markers, 1) : markers);
  }
};

/// What reports count.
enum class Counted : std::uint8_t {
  Bogged,
  Halted,
  Freed,
  StillBogged,
  DugIn,
  Seen,
  Unseen,
  ShotKill,
  Pinned,
  Bailed,
  RangedIn,
  NotRangedIn,
  RangedUnseen,
  Repeat,
  MarkerShelled,
  ShellKill,
  TreeBurstKill,
  ThrownBack,
  FellShort,
  AssaultWon,
  AssaultLost,
  AssaultKill,
  PlatoonBroke,
  CompanyBroke,
  Ambush,
  Reserve,
  CameAsWritten,
  CameOnARoll,
  NeverCame,
  Postponed,
  Withdrew,
  MineHit,
  MineKill,
};
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 33> counted_names{{
    {"terrain test", "bogged down"},
    {"terrain test", "halted"},
    {"freeing", "freed"},
    {"freeing", "still bogged"},
    {"digging in", ""},
    {"visibility", "seen"},
    {"visibility", "not seen"},
    {"team destroyed", "by shooting"},
    {"pinned down", ""},
    {"bailed out", ""},
    {"ranging", "succeeded"},
    {"ranging", "failed"},
    {"bombardment", "unseen"},
    {"bombardment", "repeated"},
    {"bombardment", "on a marker"},
    {"team destroyed", "by bombardment"},
    {"tree burst", "decided a save"},
    {"assault", "thrown back"},
    {"assault", "fell short"},
    {"assault", "won"},
    {"assault", "lost"},
    {"team destroyed", "in an assault"},
    {"morale", "platoon broke"},
    {"morale", "company broke"},
    {"ambush", ""},
    {"reserves", ""},
    {"reinforcement", "came as written"},
    {"reinforcement", "came on a roll"},
    {"reinforcement", "never came"},
    {"reinforcement", "had no room to deploy"},
    {"withdrawal", ""},
    {"mines", "hit a team"},
    {"team destroyed", "by mines"},
}};

class Atlas;

/// Everything that is fixed for a variant.
struct Ruleset {
  std::shared_ptr<const Scenario> scenario;
  Numbers numbers;
  Options options;
  std::array<Terms, max_seats> terms;  ///< By role.
  /// By seat, place in the turn order, and role.
  BySeat<std::array<std::array<std::shared_ptr<const Company>, max_seats>, max_seats>> companies;
  std::shared_ptr<const Ground> ground;
  std::vector<GroundKind> ground_kinds;  ///< By kind, for terrain that players pick.
  std::shared_ptr<const Atlas> atlas;
  ById<Counted, RuleId, counted_names.size()> counted;
  bool has_modifiers = false;
  bool has_company_morale = false;
  bool has_tolls = false;

  /// The most that such a team can move on this ground.
  [[nodiscard]] Length rate(Mobility mobility, const GroundKind& kind) const {
    const Rates& rates = numbers.rates[mobility];
    const Length on_level = kind.going == Going::Road ? rates.road : rates.open;
    return std::min(kind.is_rough() ? rates.rough : on_level, kind.longest_move);
  }
};

}  // namespace evenfield::flames
