#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/event.hpp"
#include "sim/core/route_map.hpp"
#include "sim/referee/expression.hpp"

namespace evenfield {

/// When a block applies, from one side's point of view.
struct Moment {
  enum class Whose : std::uint8_t { Any, Own, Enemy };

  EventKind event = EventKind::GameEnd;
  Whose turn = Whose::Any;
  int from_round = 0;

  [[nodiscard]] bool suits(Seat side, Seat active, int round) const {
    return round >= from_round && (turn == Whose::Any || (turn == Whose::Own) == (side == active));
  }
};

/// Terrain with certain tags, and perhaps only a side's own or only its enemies'.
struct Areas {
  TagSet tags;
  Moment::Whose whose = Moment::Whose::Any;

  [[nodiscard]] bool include(const Feature& feature, Edge own_edge) const {
    return feature.tags.meets(tags) &&
           (whose == Moment::Whose::Any ||
            (feature.side && (feature.side == own_edge) == (whose == Moment::Whose::Own)));
  }
};

/// Which fractions of worth are summed before they are rounded up.
enum class Rounding : std::uint8_t { ByGroup, ByPiece };

/// Pieces score for standing in tagged terrain.
struct Hold {
  Areas areas;
  Moment when;
  Expression counts;
  Expression worth;
  std::optional<int> cap;  ///< For each area, side and scoring.
  /// If set, each member that is wholly inside scores the worth, in place of the piece.
  std::optional<Rounding> by_member;
};

/// Enemy members score when they are removed.
struct Destroy {
  Expression pieces;
  IdSet<Cause> causes = IdSet<Cause>::everything();
  std::optional<Expression> worth;  ///< Of a member, in place of the system's own figure.
  Rounding rounding = Rounding::ByGroup;
};

/// The tally is the number of a side's own such pieces that are not destroyed.
struct Survive {
  Expression pieces;
};

/// Each wound on such an enemy piece scores 1.
struct Wound {
  Expression pieces;
};

/// Such a piece leaves the table when a move brings it to its way out, and scores.
struct Leave {
  Expression pieces;
  Expression worth;
  ById<Edge, Shape, 4> exits;  ///< By the side's own edge: the ground just off the table.
};

/// A piece takes a counter for each quiet move that ends touching a source. The tally is the
/// number that a side's pieces still carry.
struct Collect {
  Areas sources;
  Expression pieces;
  int per_member = 1;  ///< The most that a piece carries.
};

/// The tally is the number of such tokens that a side carries.
struct Carry {
  Tag token{};
  bool ever = false;  ///< Then it is the most that the side has carried at once.
};

/// The tally is the number of such buildings that a side's pieces are in.
struct Garrison {
  TagSet buildings;
  RoleId otherwise = RoleId::None;  ///< This role also has those that nobody is in.
};

struct Objective {
  TallyId tally{};
  RuleId rule{};
  std::variant<Hold, Destroy, Survive, Wound, Leave, Collect, Carry, Garrison> aim;
};

/// Lies on the table until a piece picks it up, and changes hands in melee.
struct TokenRule {
  std::string name;
  Tag tag{};
  Point at;
  Length radius = 0;
  Expression bearers;
  bool taken_on_contact = false;  ///< At the end of a move, and not only of the turn.
  bool taking_ends_turn = false;
  bool lost_on_tie = false;   ///< By an attacker who withdraws from a drawn melee.
  bool halts_captor = false;  ///< The piece that wins it in melee is not activated again that turn.
  RuleId picked_up{};
  RuleId captured{};
  RuleId dropped{};
};

/// A whole number that every seat picks in secret before the game. It then stands as a tally.
struct SealedChoice {
  TallyId tally{};
  int least = 0;
  int most = 0;
};

/// A part that one seat plays. Roles are dealt in order, each among the seats that have none yet.
struct SideRole {
  std::string name;
  std::optional<TallyId>
      won_by;  ///< A sealed choice. A roll-off settles a tie, or the lack of one.
  bool highest_wins = false;
  std::optional<Edge> edge;
  bool deploys_first = false;
  bool goes_first = false;
  std::optional<Expression> points;  ///< The most that its force may cost.
  Tallies head_start;
};

/// Changes apply in this order, whatever order they arose in.
enum class Change : std::uint8_t { Set, Add, AtLeast, AtMost };

struct StatChange {
  StatId stat{};
  Change change = Change::Add;
  float amount = 0;
};

/// Applies to every piece that meets its condition, for as long as it does.
struct StandingModifier {
  Expression pieces;
  StatChange change;
};

struct Trigger {
  struct Score {
    TallyId tally{};
    Expression amount;
  };

  RuleId rule{};
  std::uint64_t dice_label = 0;
  Moment when;
  std::optional<Expression> pieces;  ///< With none, a timed trigger fires once for each side.
  Expression condition;
  std::optional<int> needs;  ///< On a D6.
  bool once = false;         ///< For each side.
  std::optional<Score> score;
  std::optional<Expression> remove;
  std::optional<StatChange> modify;
  EventKind modify_until = EventKind::GameEnd;
};

/// Stops the game as soon as it holds for any side.
struct Ending {
  EndingId id{};
  Expression condition;
  std::optional<Moment> when;
};

/// One row of the table of results. The first that holds for some side decides the game.
struct Result {
  RuleId rule{};
  Expression condition;
  Expression for_those_it_suits;  ///< VP, or a rank where the scenario awards none.
  Expression for_the_others;
  bool earns_bonuses = true;
};

/// Added to the VP of each side for which the condition holds.
struct Bonus {
  RuleId rule{};
  Expression condition;
  Expression points;
};

using Zones = ById<Edge, Box, 4>;

struct DeploymentStep {
  enum class Who : std::uint8_t { Everyone, Leader, Others, Role };

  std::vector<Expression> classes;  ///< A side finishes each before it starts the next.
  bool alternate = true;            ///< One piece each in turn, or else a side at a time.
  bool shared_order = false;        ///< Every side finishes a class before any starts the next.
  Who who = Who::Everyone;
  RoleId role = RoleId::None;
  float share = 1;                ///< A side stops once this share of its members is on the table.
  std::optional<Zones> zones;     ///< In place of the usual ones.
  bool front_and_centre = false;  ///< The piece stands there in its zone, with no choice.
  Length clearance =
      0;  ///< Pieces stand more than this far from enemies and from `shunned` terrain.
  TagSet shunned;
};

struct Deployment {
  std::vector<Edge> edges;
  Zones zones;
  std::vector<DeploymentStep> steps;
  BySeat<std::optional<Edge>> fixed_edges;
  std::optional<Seat> fixed_starter;
  bool roll_winner_chooses_starter = false;
};

struct RuleName {
  std::string rule;
  std::string result;
};

/// A scenario with its parameters resolved: immutable, and shared by every game of a variant.
struct Scenario {
  Scenario() = default;
  // Terrain refers into `feature_names`, which a copy would not own.
  Scenario(const Scenario&) = delete;
  Scenario& operator=(const Scenario&) = delete;

  std::size_t seat_count = 2;
  Point table_size;
  Terrain terrain;
  RouteMap routes;
  Deployment deployment;
  std::vector<SealedChoice> choices;
  std::vector<SideRole> roles;  ///< None, or one for each seat.
  Casting casting;
  std::vector<TokenRule> tokens;

  std::optional<int> rounds;
  int round_cap = 50;  ///< Without a length, a game that lasts this long is unfinished.

  std::vector<Objective> objectives;
  std::vector<StandingModifier> modifiers;
  std::vector<Trigger> triggers;
  std::vector<Ending> endings;
  std::vector<Result> results;
  std::vector<Bonus> bonuses;
  bool awards_vp = true;

  BySeat<Tallies> seat_head_starts;
  std::array<Tallies, max_seats> order_head_starts{};

  std::deque<std::string> feature_names;
  std::vector<std::string> tally_names;
  std::vector<RuleName> rule_names;
  std::vector<std::string> ending_names{"last round", "round cap", "decision cap", "trigger cap",
                                        "no result applies"};
};

inline constexpr std::array<std::string_view, 4> edge_names{"south", "west", "north", "east"};
inline constexpr std::array<std::string_view, max_seats> order_names{"first",  "second", "third",
                                                                     "fourth", "fifth",  "sixth"};

constexpr Edge opposite_of(Edge edge) { return static_cast<Edge>((index_of(edge) + 2) % 4); }

/// The direction from an edge into the table.
constexpr Point inwards_from(Edge edge) {
  constexpr std::array<Point, 4> directions{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  return directions[index_of(edge)];
}

}  // namespace evenfield
