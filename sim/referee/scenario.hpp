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

/// Pieces score for standing in tagged terrain.
struct Hold {
  TagSet areas;
  Moment when;
  Expression counts;
  Expression worth;
  std::optional<int> cap;  ///< For each area, side and scoring.
};

/// Enemy members score when they are removed.
struct Destroy {
  enum class Rounding : std::uint8_t { ByGroup, ByPiece };

  Expression pieces;
  IdSet<Cause> causes = IdSet<Cause>::everything();
  std::optional<Expression> worth;  ///< Of a member, in place of the system's own figure.
  Rounding rounding = Rounding::ByGroup;
};

/// The tally is the number of a side's own such pieces that are not destroyed.
struct Survive {
  Expression pieces;
};

struct Objective {
  TallyId tally{};
  RuleId rule{};
  std::variant<Hold, Destroy, Survive> aim;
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
};

struct DeploymentStep {
  std::vector<Expression> classes;  ///< A side finishes each before it starts the next.
  bool alternate = true;            ///< One piece each in turn, or else a side at a time.
  bool shared_order = false;        ///< Every side finishes a class before any starts the next.
};

struct Deployment {
  std::vector<Edge> edges;
  ById<Edge, Box, 4> zones;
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

  std::optional<int> rounds;
  int round_cap = 50;  ///< Without a length, a game that lasts this long is unfinished.

  std::vector<Objective> objectives;
  std::vector<StandingModifier> modifiers;
  std::vector<Trigger> triggers;
  std::vector<Ending> endings;
  std::vector<Result> results;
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

/// The direction from an edge into the table.
constexpr Point inwards_from(Edge edge) {
  constexpr std::array<Point, 4> directions{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  return directions[index_of(edge)];
}

}  // namespace evenfield
