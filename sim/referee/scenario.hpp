#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/event.hpp"
#include "sim/core/route_map.hpp"
#include "sim/core/zone.hpp"
#include "sim/referee/aims.hpp"
#include "sim/referee/dice_roll.hpp"
#include "sim/referee/expression.hpp"
#include "sim/referee/pick_rules.hpp"

namespace evenfield {

/// Lies on the table until a piece picks it up. One rule may lay several.
struct TokenRule {
  enum class Start : std::uint8_t { At, Scattered, PlacedInTurns, Carried, OffTable };

  std::string name;
  Tag tag{};
  TagSet own_tags;  ///< Which one that is brought from an earlier game lacks.
  Point at;
  Length radius = 0;
  Expression bearers;
  Start start = Start::At;
  DiceRoll count{.plus = 1};    ///< For each piece that starts with them, or else in all.
  bool counts_players = false;  ///< The count is rolled for each player.
  Expression first_bearers;
  Length from_edges = 0;  ///< For those that are scattered or placed, like `apart`.
  Length apart = 0;
  int carriers = 1;          ///< The figures that it takes to carry it at full speed.
  bool is_captured = true;   ///< It goes to the victor of a melee, and does not fall to the ground.
  bool is_follower = false;  ///< It is one of the system's own pieces, and walks behind its bearer.
  bool taken_on_contact = false;  ///< At the end of a move, and not only of the turn.
  bool taking_ends_turn = false;
  bool lost_on_tie = false;   ///< By an attacker who withdraws from a drawn melee.
  bool halts_captor = false;  ///< The piece that wins it in melee is not activated again that turn.
  bool taken_by_action =
      false;  ///< The rule system moves it from hand to hand, and it is a hurdle.
  std::optional<std::size_t> table;  ///< The dice table that is rolled when it is picked up.
  bool keeps_face = false;           ///< The first roll stands for later carriers.
  RuleId picked_up{};
  RuleId captured{};
  RuleId dropped{};

  /// The most that one game can have.
  [[nodiscard]] int most(std::size_t seat_count) const {
    return start == Start::Carried
               ? static_cast<int>(max_tokens)
               : count.most() * (counts_players ? static_cast<int>(seat_count) : 1);
  }
};

/// Pieces that come on at an edge, late or after they have been destroyed.
struct Reserve {
  RuleId rule{};
  std::uint64_t dice_label = 0;
  Expression pieces;
  int returns = 0;  ///< How often each comes back. With 0 they are held back at the start instead.
  std::optional<int> starts_on;  ///< On a D6, to be deployed after all.
  int from_round = 1;
  Expression condition;
  int arrives_on = 1;
  Border border = Border::Own;  ///< For any edge, one is drawn in each turn.
  Length clearance = 0;         ///< From enemies.
};

/// A number that triggers change and expressions read.
struct Counter {
  enum class Holder : std::uint8_t { Game, Piece, Terrain };

  std::string name;
  Holder holder = Holder::Game;
  Tag terrain{};  ///< The features that each have one.
};

/// A whole number that every seat picks in secret before the game. It then stands as a tally.
struct SealedChoice {
  TallyId tally{};
  int least = 0;
  int most = 0;
  std::vector<std::string> names;  ///< Of the values, where they stand for plans.
};

/// A part that a seat plays. Roles are dealt in order, each among the seats that have none yet.
struct SideRole {
  std::string name;
  std::optional<TallyId>
      won_by;  ///< A sealed choice. A roll-off settles a tie, or the lack of one.
  bool highest_wins = false;
  std::optional<Edge> edge;
  bool deploys_first = false;
  bool goes_first = false;
  bool goes_last = false;
  bool is_shared = false;  ///< Every seat that is left has it.
  bool is_allied = false;  ///< Those that share it are a team.
  BySeat<int> claims;      ///< Without a sealed choice, it goes to the force with the highest.
  std::string claim_words;
  std::optional<Expression> points;  ///< The most that its force may cost.
  Tallies head_start;
};

/// Changes apply in this order, whatever order they arose in.
enum class Change : std::uint8_t { Set, Add, Times, AtLeast, AtMost };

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

/// A D6 table whose face changes a token's carrier.
struct DiceTable {
  struct Face {
    std::string name;
    std::vector<StatChange> changes;
    RuleId rule{};
  };
  /// The face that a setting puts in place of the roll; 0 for none at all.
  using Forced = std::array<std::optional<int>, max_seats>;

  std::string name;
  std::array<Face, 6> faces;
  Forced by_seat;
  Forced by_role;
  Forced by_order;
};

/// A straight move that a piece does not choose.
struct Push {
  enum class Towards : std::uint8_t { Edge, Centre, Random, SharedRandom, Token };

  Towards towards = Towards::Edge;
  Edge edge = Edge::South;
  Tag token{};
  /// With this, there is a push for each loose token so near, in random order. Without it, there is
  /// one, towards the token or its carrier.
  std::optional<Length> within;
  std::array<Length, 6> lengths{};  ///< By the roll of a D6.
  std::optional<Expression>
      pieces;  ///< Of any side and in random order, in place of the trigger's own.
};

/// Who has the tokens of one kind when a game is over, and in the next game of a campaign.
struct Spoils {
  Tag token{};
  TallyId tally{};
  bool winner_takes_new = true;  ///< This game's own, whoever carries it.
  bool winner_takes_loose = true;
  Expression abandoned_by;  ///< What such a piece carries counts as loose.
  Expression heirs;         ///< The first such piece carries what its side is awarded.
  bool heirs_roll = true;
  bool owner_reassigns = false;
};

struct Trigger {
  struct Score {
    TallyId tally{};
    Expression amount;
    std::optional<DiceRoll> roll;  ///< The amount is then for each point of it.
  };

  struct Count {
    std::size_t counter = 0;
    Expression amount;
  };

  RuleId rule{};
  std::uint64_t dice_label = 0;
  Moment when;
  std::optional<Expression> pieces;  ///< With none, a timed trigger fires once for each side.
  Expression condition;
  std::optional<int> needs;  ///< On a D6.
  bool once = false;         ///< For each side.
  bool once_each = false;    ///< For each piece.
  IdSet<Cause> causes = IdSet<Cause>::everything();
  std::optional<Score> score;
  std::optional<Count> count;
  std::optional<Expression> remove;
  std::optional<StatChange> modify;
  EventKind modify_until = EventKind::GameEnd;
  std::optional<Tag> token;  ///< It heeds only what happens to such a token or wagon.
  std::optional<Expression> victim;
  TagSet terrain;  ///< If any: the piece must be in such a feature, or have entered or searched it.
  std::optional<Tag>
      give;  ///< One such token comes into play, on the piece or else at its own place.
  std::optional<Tag> drop;
  std::optional<Push> push;
  std::optional<Tag> vanish;   ///< One such loose token, at random, leaves the table.
  RoleId role = RoleId::None;  ///< The side earns it, unless another has.
  /// One of the rule system's own procedures. It runs once, however many sides the trigger suits.
  std::optional<std::size_t> procedure;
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
  bool keeps_fractions = false;  ///< They decide who leads, though reports round them off.
  RoleId takes_ties = RoleId::None;
};

/// Added to the VP of each side for which the condition holds.
struct Bonus {
  RuleId rule{};
  Expression condition;
  Expression points;
};

/// What each winner for whom the condition holds adds to a tally, once the result is known.
struct Prize {
  RuleId rule{};
  std::uint64_t dice_label = 0;
  TallyId tally{};
  Expression condition;
  int times = 1;  ///< Each is rolled for separately.
  int dice = 0;
  int sides = 6;
  int plus = 0;
  int worth = 1;          ///< Of each point that is rolled.
  bool is_split = false;  ///< Allies who share a win share it, and the odd points are lost.
};

/// Terrain that each game places anew.
struct Scatter {
  struct Kind {
    Feature feature;
    std::optional<Point> size;  ///< Its length and breadth, where those are not drawn.
    bool is_favoured = false;
  };

  std::uint64_t dice_label = 0;
  std::vector<Kind> kinds;
  int fewest = 1;
  int most = 1;
  Length shortest_side = 4;
  Length longest_side = 8;
  Length gap = 2;            ///< From other terrain.
  float favoured_share = 0;  ///< At least so many of the pieces are of the favoured kinds.
  Box area;
  std::optional<Edge> against;      ///< Each touches this edge of the table.
  bool is_placed_in_turns = false;  ///< By the players, and not by chance.
};

/// Terrain that is laid only if such a piece is among the forces.
struct BroughtFeature {
  Feature feature;
  Expression pieces;
};

using Zones = ById<Edge, Zone, edge_count>;

struct DeploymentStep {
  enum class Who : std::uint8_t { Everyone, Leader, Others, Role };

  std::vector<Expression> classes;  ///< A side finishes each before it starts the next.
  bool alternate = true;            ///< One piece each in turn, or else a side at a time.
  bool shared_order = false;        ///< Every side finishes a class before any starts the next.
  Who who = Who::Everyone;
  RoleId role = RoleId::None;
  RoleId against = RoleId::None;  ///< If any, the enemy must have this role.
  float share = 1;                ///< A side stops once this share of its members is on the table.
  std::optional<Zones> zones;     ///< In place of the usual ones.
  bool front_and_centre = false;  ///< The piece stands there in its zone, with no choice.
  Length clearance =
      0;  ///< Pieces stand more than this far from enemies and from `shunned` terrain.
  TagSet shunned;
  Length spacing = 0;   ///< And more than this from their own side's, while there is room for that.
  Length behind = 0;    ///< And this far behind every enemy, as the zone faces.
  bool hidden = false;  ///< The rule system hides them, or lets them stay out.
};

struct Deployment {
  enum class TurnOrder : std::uint8_t { BySeat, Clockwise, Anticlockwise };

  std::vector<Edge> edges;
  Zones zones;
  std::vector<DeploymentStep> steps;
  BySeat<std::optional<Edge>> fixed_edges;
  std::optional<Seat> fixed_starter;
  bool roll_winner_chooses_starter = false;
  bool starter_deploys_first = false;  ///< The roll for the first turn comes before all else.
  bool edges_at_random = false;
  /// The sides deploy in the order of their rolls, and each picks its edge as its turn comes.
  bool edges_in_turn = false;
  bool two_face_each_other = false;  ///< The second of two that pick edges has the opposite one.
  TurnOrder turn_order = TurnOrder::BySeat;
  bool starter_rolled_each_round = false;
  bool roll_is_only_for_edges = false;  ///< The rule system says who deploys first.
};

struct RuleName {
  std::string rule;
  std::string result;
};

/// Something that sides are set to do, any number of times in a game, and whose rate of success
/// reports give.
struct Task {
  std::string group;  ///< Such as "mission".
  std::string name;
  TallyId tally{};
  RuleId set{};
  RuleId done{};
  std::optional<RuleId> also;  ///< A second way in which it can turn out.
  std::string done_heading;
  std::string also_heading;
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
  std::vector<Scatter> scatters;
  std::vector<Pick> picks;
  std::vector<BroughtFeature> brought_terrain;
  std::optional<Edge> south = Edge::South;  ///< With none, each game draws one.
  ById<Edge, RuleId, 4> south_drawn;
  RouteMap routes;
  Deployment deployment;
  std::vector<SealedChoice> choices;
  std::vector<SideRole> roles;            ///< None, or enough for every seat.
  std::vector<std::string> earned_roles;  ///< Which triggers give, where none are dealt.
  Casting casting;
  BySeat<std::optional<Seat>> teams;  ///< As settings have made them: the first seat of each.

  std::vector<TokenRule> tokens;
  std::vector<Reserve> reserves;
  std::vector<Counter> counters;
  std::vector<DiceTable> dice_tables;
  std::optional<Spoils> spoils;

  std::optional<int> rounds;             ///< The most that a game can have.
  std::optional<Expression> bid_rounds;  ///< Where sealed choices say how many it has.
  DiceRoll extra_rounds;
  int round_cap = 50;  ///< Without a length, a game that lasts this long is unfinished.

  std::vector<Objective> objectives;
  std::vector<StandingModifier> modifiers;
  std::vector<Trigger> triggers;
  std::vector<Ending> endings;
  IdSet<EventKind> unheeded;  ///< Events that none of the above acts on, which can be passed over.
  IdSet<EventKind> untriggered;  ///< Those that neither fire a trigger nor lift its modifier.

  std::vector<Result> results;
  std::vector<Bonus> bonuses;
  std::vector<Prize> prizes;
  std::vector<Task> tasks;
  std::string
      order_note;  ///< What reports must say of going first, where that is not a plain roll.
  bool awards_vp = true;
  bool is_drawn = false;  ///< It stands for a table of scenarios, of which each game is one.
  std::string won_on = "total VP";  ///< For a campaign that awards VP.
  /// What agents give for a point, as a share of a win, beyond what it does for the result.
  ById<TallyId, float, max_tallies> incentives;

  BySeat<Tallies> seat_head_starts;
  std::array<Tallies, max_seats> order_head_starts{};

  std::deque<std::string> feature_names;
  std::vector<std::string> tally_names;
  std::vector<RuleName> rule_names;
  std::vector<std::string> ending_names{"last round", "round cap", "decision cap",
                                        "no result applies"};

  /// Whether its own rules may take a piece off the table.
  [[nodiscard]] bool removes_pieces() const {
    const auto leaves = [](const Objective& objective) {
      return std::holds_alternative<Leave>(objective.aim) ||
             std::holds_alternative<CarryOff>(objective.aim);
    };
    const auto removes = [](const Trigger& trigger) { return trigger.remove.has_value(); };
    return std::ranges::any_of(triggers, removes) || std::ranges::any_of(objectives, leaves);
  }

  /// Whether its own rules may change a piece's stats.
  [[nodiscard]] bool changes_stats() const {
    const auto modifies = [](const Trigger& trigger) { return trigger.modify.has_value(); };
    return !modifiers.empty() || !dice_tables.empty() || std::ranges::any_of(triggers, modifies);
  }

  /// Allies count as one.
  [[nodiscard]] std::size_t side_count() const {
    if (!roles.empty() && roles.back().is_allied) {
      return roles.size();
    }
    std::size_t sides = 0;
    for (const Seat seat : IdRange<Seat>(seat_count)) {
      sides += teams[seat].value_or(seat) == seat ? 1U : 0U;
    }
    return sides;
  }
  /// The score of a side that has no advantage.
  [[nodiscard]] double even_score() const { return 1 / static_cast<double>(side_count()); }

  [[nodiscard]] const std::string& name_of(RoleId role) const {
    return roles.empty() ? earned_roles[index_of(role)] : roles[index_of(role)].name;
  }
};

inline constexpr std::array<std::string_view, max_seats> order_names{"first",  "second", "third",
                                                                     "fourth", "fifth",  "sixth"};

}  // namespace evenfield
