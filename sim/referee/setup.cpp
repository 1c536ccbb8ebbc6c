#include "sim/referee/setup.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "sim/core/spread.hpp"
#include "sim/referee/picks.hpp"
#include "sim/referee/placement.hpp"
#include "sim/referee/reserves.hpp"
#include "sim/referee/roles.hpp"
#include "sim/referee/roll_off.hpp"

namespace evenfield {
namespace {

using Stage = SetupProgress::Stage;

/// The step at which a crowded zone is searched for room.
constexpr Length search_pitch = 0.5F;

/// Deals out edges until a seat has a real choice.
bool needs_edge_choice(Referee& referee) {
  Field& field = referee.field();
  SetupProgress& setup = field.setup;
  while (static_cast<std::size_t>(setup.with_edge.size()) < field.seat_count) {
    if (must_choose_edge(referee)) {
      return true;
    }
    setup.to_act = field.seat_after(setup.to_act);
  }
  setup.to_act = setup.leader;
  return false;
}

bool is_choosing_edge(const SetupProgress& setup) {
  return setup.stage == Stage::Edges ||
         (setup.stage == Stage::Deployment && !setup.with_edge.contains(setup.to_act));
}

bool are_of_one_party(const Scenario& scenario, const Field& field, Seat first, Seat second) {
  const SideRole* role = role_of(scenario, field, first);
  return role != nullptr && role->is_allied && role == role_of(scenario, field, second);
}

bool takes_part(const DeploymentStep& step, const Field& field, Seat seat) {
  if (step.against != RoleId::None && field.seats[field.next_rival(seat)].role != step.against) {
    return false;
  }
  if (step.who == DeploymentStep::Who::Role) {
    return field.seats[seat].role == step.role;
  }
  return step.who == DeploymentStep::Who::Everyone ||
         (step.who == DeploymentStep::Who::Leader) == (seat == field.setup.leader);
}

void class_pieces(const DeploymentStep& step, Field& field) {
  for (const PieceId id : field.board.ids()) {
    const Piece& piece = field.board[id];
    field.setup.classes[id] = 0;
    if (piece.status != Status::Waiting || piece.seat == Seat::None ||
        !takes_part(step, field, piece.seat) || is_held_back(field, id)) {
      continue;
    }
    const auto found = std::ranges::find_if(step.classes, [&](const Expression& piece_class) {
      return piece_class.holds({&field, piece.seat, &piece});
    });
    if (found != step.classes.end()) {
      field.setup.classes[id] = static_cast<std::uint16_t>(found - step.classes.begin() + 1);
    }
  }
}

bool has_deployed_share(const Field& field, Seat seat, float share) {
  int deployed = 0;
  int members = 0;
  for (const Piece& piece : field.board.pieces()) {
    members += piece.seat == seat ? piece.strength : 0;
    deployed += piece.seat == seat && piece.on_table() ? piece.strength : 0;
  }
  return static_cast<float>(deployed) >= share * static_cast<float>(members) - tolerance;
}

/// The seat's waiting pieces of the earliest class that is not finished.
PieceList deployable(const DeploymentStep& step, const Field& field, Seat seat) {
  PieceList pieces;
  if (step.share < 1 && has_deployed_share(field, seat, step.share)) {
    return pieces;
  }
  int earliest = std::numeric_limits<int>::max();
  for (const PieceId id : field.board.ids()) {
    const Piece& piece = field.board[id];
    const int piece_class = field.setup.classes[id];
    if (piece_class == 0 || piece_class > earliest || piece.status != Status::Waiting ||
        (piece.seat != seat && !step.shared_order)) {
      continue;
    }
    if (std::exchange(earliest, piece_class) != piece_class) {
      pieces.clear();
    }
    if (piece.seat == seat) {
      pieces.push_back(id);
    }
  }
  return pieces;
}

bool needs_deployment(const Scenario& scenario, Field& field) {
  SetupProgress& setup = field.setup;
  for (; setup.step < scenario.deployment.steps.size(); ++setup.step) {
    const DeploymentStep& step = scenario.deployment.steps[setup.step];
    if (!std::exchange(setup.classed, true)) {
      class_pieces(step, field);
    }
    for (std::size_t tried = 0; tried < field.seat_count; ++tried) {
      setup.deployable = deployable(step, field, setup.to_act);
      if (!setup.deployable.empty()) {
        return true;
      }
      setup.to_act = field.seat_after(setup.to_act);
    }
    setup.to_act = setup.leader;
    setup.classed = false;
  }
  return false;
}

void deploy(Referee& referee, const SetupChoice& choice) {
  Field& field = referee.field();
  SetupProgress& setup = field.setup;
  if (choice.building != FeatureId::None) {
    referee.garrison(choice.piece, choice.building);
  } else {
    field.board.place(choice.piece, choice.at, current_zone(referee.scenario(), field).facing);
  }
  referee.report({.kind = EventKind::Deployed, .piece = choice.piece, .actor = setup.to_act});
  if (current_step(referee.scenario(), field).alternate) {
    setup.to_act = field.seat_after(setup.to_act);
  }
}

/// Deploys pieces whose places are fixed, until a seat has a real choice.
bool needs_deployment_choice(Referee& referee) {
  const Scenario& scenario = referee.scenario();
  Field& field = referee.field();
  while (needs_deployment(scenario, field)) {
    if (must_choose_edge(referee) || !current_step(scenario, field).front_and_centre) {
      return true;
    }
    const PieceId id = field.setup.deployable.front();
    const Zone zone = current_zone(scenario, field).home_part();
    const Box room = zone.bounds.shrunk(field.board[id].radius);
    const Point forward = zone.facing;
    const SetupChoice choice{.piece = id,
                             .at = room.centre() + forward * (extent_along(room, forward) / 2)};
    if (!allows_setup(scenario, field, choice)) {
      throw NoRoom(field, id);
    }
    if (Journal* journal = referee.journal()) {
      journal->decision(field.setup.to_act, describe_setup(scenario, field, choice));
    }
    deploy(referee, choice);
  }
  return false;
}

bool allows_deployment(const Scenario& scenario, const Field& field, const SetupChoice& choice) {
  if (std::ranges::count(field.setup.deployable, choice.piece) == 0) {
    return false;
  }
  const Zone& zone = current_zone(scenario, field);
  const Board& board = field.board;
  if (choice.building != FeatureId::None) {
    // The building need only have its middle in the zone.
    return index_of(choice.building) < board.terrain().size() &&
           board.can_house(choice.piece, choice.building) &&
           zone.bounds.contains(board[choice.building].shape.centre()) &&
           clearance_lacking(scenario, field, choice.piece,
                             board[choice.building].shape.centre()) <= 0;
  }
  return is_open_to(scenario, field, choice.piece, choice.at) &&
         (keeps_spacing(scenario, field, choice.piece, choice.at) ||
          !find_place(scenario, field, choice.piece, true));
}

void start(Referee& referee, Seat starter) {
  referee.field().setup.stage = Stage::Done;
  referee.note("{} goes first", letter_of(starter));
  send_to_the_back(referee.scenario(), referee.field(), starter);
  referee.start_game(starter);
}

void roll_for_first_turn(Referee& referee) {
  const Deployment& deployment = referee.scenario().deployment;
  SetupProgress& setup = referee.field().setup;
  if (deployment.starter_deploys_first) {
    start(referee, setup.leader);
    return;
  }
  if (deployment.edges_in_turn) {
    settle_turn_order(deployment, referee.field());
  }
  const SeatSet starters = possible_starters(referee.scenario(), referee.field());
  setup.leader =
      roll_for_starter(referee.scenario(), referee.field(), referee.dice().key, referee.journal());
  setup.stage = Stage::FirstTurn;
  if (!deployment.roll_winner_chooses_starter || starters.size() == 1) {
    start(referee, setup.leader);
  }
}

bool is_far_enough_behind(const DeploymentStep& step, const Field& field, const Piece& piece,
                          Point at, Point facing) {
  return std::ranges::none_of(field.board.pieces(), [&](const Piece& other) {
    return other.on_table() && other.seat != Seat::None &&
           field.are_rivals(other.seat, piece.seat) &&
           dot(other.at - at, facing) - other.radius - piece.radius < step.behind - tolerance;
  });
}

}  // namespace

NoRoom::NoRoom(const Field& field, PieceId piece)
    : ScenarioFault(fmt::format("{} finds no room in the {} deployment zone",
                                label(field.board[piece]),
                                edge_names[index_of(field.seats[field.board[piece].seat].edge)])) {}

const Zone& zone_of(const Scenario& scenario, const Field& field, Seat seat) {
  const Deployment& deployment = scenario.deployment;
  const auto step = std::ranges::find_if(
      deployment.steps, [&](const DeploymentStep& each) { return takes_part(each, field, seat); });
  const bool has_its_own = step != deployment.steps.end() && step->zones;
  return (has_its_own ? *step->zones : deployment.zones)[field.seats[seat].edge];
}

const Zone& current_zone(const Scenario& scenario, const Field& field) {
  const DeploymentStep& step = current_step(scenario, field);
  return (step.zones ? *step.zones
                     : scenario.deployment.zones)[field.seats[field.setup.to_act].edge];
}

Length clearance_lacking(const Scenario& scenario, const Field& field, PieceId id, Point at) {
  const DeploymentStep& step = current_step(scenario, field);
  if (step.clearance == 0) {
    return 0;
  }
  const Piece& piece = field.board[id];
  Length nearest = std::numeric_limits<Length>::max();
  const Board& board = field.board;
  for (const FeatureId feature :
       step.shunned.empty() ? IdRange<FeatureId>(0) : board.feature_ids()) {
    if (board[feature].tags.meets(step.shunned)) {
      nearest = std::min(nearest, board[feature].shape.signed_distance(at));
    }
  }
  const auto keep_from = [&](PieceId other_id) {
    // Allies keep apart too, unless they share a role.
    if (const Piece& other = board[other_id];
        other.is_enemy_of(piece.seat) &&
        !are_of_one_party(scenario, field, piece.seat, other.seat)) {
      nearest = std::min(nearest, other.walls != nullptr ? other.walls->signed_distance(at)
                                                         : gap_to_point(board, other, at));
    }
  };
  const Length wanted = step.clearance + touching + piece.radius;
  const IdSet<PieceId> spread = board.spread_near(at, wanted, IdSet<PieceId>::everything());
  for (const PieceId other : board.near(at, wanted) | PieceSet::from_words(spread.bits(), 0)) {
    keep_from(other);
  }
  std::ranges::for_each(board.garrisons(), keep_from);
  return std::max(wanted - nearest, 0.0F);
}

bool is_open_to(const Scenario& scenario, const Field& field, PieceId id, Point at) {
  const Zone& zone = current_zone(scenario, field);
  const DeploymentStep& step = current_step(scenario, field);
  return zone.holds(at, field.board[id].radius) && field.board.has_room(id, at) &&
         clearance_lacking(scenario, field, id, at) <= 0 &&
         (step.behind == 0 || is_far_enough_behind(step, field, field.board[id], at, zone.facing));
}

bool keeps_spacing(const Scenario& scenario, const Field& field, PieceId id, Point at) {
  const Length spacing = current_step(scenario, field).spacing;
  const Piece& piece = field.board[id];
  return spacing == 0 || !field.board.near(at, spacing + piece.radius).any_of([&](PieceId other) {
    return field.board[other].seat == piece.seat;
  });
}

std::optional<Point> find_place(const Scenario& scenario, const Field& field, PieceId id,
                                bool spaced) {
  const Box room = current_zone(scenario, field).bounds.shrunk(field.board[id].radius);
  const Point steps = (room.high - room.low) * (1 / search_pitch);
  for (int row = 0; static_cast<float>(row) <= steps.y; ++row) {
    for (int file = 0; static_cast<float>(file) <= steps.x; ++file) {
      const Point at =
          room.low + Point{static_cast<float>(file), static_cast<float>(row)} * search_pitch;
      if ((!spaced || keeps_spacing(scenario, field, id, at)) &&
          is_open_to(scenario, field, id, at)) {
        return at;
      }
    }
  }
  return std::nullopt;
}

Seat foreseen_starter(const Scenario& scenario, const Field& field, GameKey key) {
  return roll_for_starter(scenario, field, key, nullptr);
}

std::optional<Decision> advance_seating(Referee& referee) {
  SetupProgress& setup = referee.field().setup;
  if (setup.stage == Stage::Choices && needs_choice(referee)) {
    return Decision{setup.to_act, Topic::Choice};
  }
  if (setup.stage == Stage::EdgeRoll) {
    roll_for_edges(referee);
    setup.stage = referee.scenario().deployment.edges_in_turn ? Stage::Deployment : Stage::Edges;
  }
  if (setup.stage == Stage::Edges) {
    if (needs_edge_choice(referee)) {
      return Decision{setup.to_act, Topic::Edge};
    }
    settle_turn_order(referee.scenario().deployment, referee.field());
    setup.stage = Stage::Deployment;
  }
  return std::nullopt;
}

std::optional<Decision> advance_placement(Referee& referee) {
  if (const std::optional<Decision> decision = advance_seating(referee)) {
    return decision;
  }
  SetupProgress& setup = referee.field().setup;
  if (!std::exchange(setup.has_held_back, true) && setup.stage == Stage::Deployment) {
    hold_back_reserves(referee);
    setup.stage = Stage::Placement;
  }
  if (setup.stage == Stage::Placement) {
    if (needs_placement(referee) || needs_pick(referee)) {
      return Decision{setup.to_act, Topic::Placement};
    }
    setup.to_act = setup.leader;
    setup.stage = Stage::Deployment;
    if (Procedures* procedures = referee.procedures()) {
      procedures->take_in_table();
    }
  }
  return std::nullopt;
}

std::optional<Decision> advance_setup(Referee& referee) {
  if (const std::optional<Decision> decision = advance_placement(referee)) {
    return decision;
  }
  SetupProgress& setup = referee.field().setup;
  if (setup.stage == Stage::Deployment) {
    if (needs_deployment_choice(referee)) {
      return Decision{setup.to_act, is_choosing_edge(setup) ? Topic::Edge : Topic::Deployment};
    }
    roll_for_first_turn(referee);
  }
  if (setup.stage == Stage::FirstTurn) {
    return Decision{setup.leader, Topic::FirstTurn};
  }
  return std::nullopt;
}

bool allows_setup(const Scenario& scenario, const Field& field, const SetupChoice& choice) {
  if (field.setup.stage == Stage::Choices) {
    const SealedChoice& range = scenario.choices[field.setup.choice];
    return choice.value >= range.least && choice.value <= range.most;
  }
  if (is_choosing_edge(field.setup)) {
    return std::ranges::count(free_edges(scenario, field), choice.edge) > 0;
  }
  if (field.setup.stage == Stage::Placement) {
    return is_picking(field) ? allows_pick(scenario, field, choice)
                             : allows_placement(scenario, field, choice.at);
  }
  if (field.setup.stage == Stage::Deployment) {
    return allows_deployment(scenario, field, choice);
  }
  return field.setup.stage == Stage::FirstTurn;
}

void apply_setup(Referee& referee, const SetupChoice& choice) {
  Field& field = referee.field();
  SetupProgress& setup = field.setup;
  if (setup.stage == Stage::Choices) {
    referee.dice().sealed.choices[setup.to_act][referee.scenario().choices[setup.choice].tally] =
        choice.value;
  } else if (is_choosing_edge(setup)) {
    give_edge(referee, setup.to_act, choice.edge);
  } else if (is_picking(field)) {
    apply_pick(referee, choice);
  } else if (setup.stage == Stage::Placement) {
    apply_placement(referee, choice.at);
  } else if (setup.stage == Stage::Deployment) {
    deploy(referee, choice);
  } else {
    start(referee, choice.go_first ? setup.leader : field.seat_after(setup.leader));
  }
}

std::string describe_setup(const Scenario& scenario, const Field& field,
                           const SetupChoice& choice) {
  if (field.setup.stage == Stage::Choices) {
    return fmt::format("seals the {}",
                       scenario.tally_names[index_of(scenario.choices[field.setup.choice].tally)]);
  }
  if (is_choosing_edge(field.setup)) {
    return fmt::format("chooses the {} edge", edge_names[index_of(choice.edge)]);
  }
  if (is_picking(field)) {
    return describe_pick(scenario, field, choice);
  }
  if (field.setup.stage == Stage::Placement) {
    const Feature* feature = terrain_in_hand(scenario, field);
    return fmt::format(
        "places the {} at ({:.1f}, {:.1f})",
        feature != nullptr ? feature->name : field.board[field.setup.placing.token].name,
        choice.at.x, choice.at.y);
  }
  if (field.setup.stage == Stage::Deployment) {
    const Piece& piece = field.board[choice.piece];
    if (choice.building != FeatureId::None) {
      return fmt::format("deploys {} ({}) in the {}", piece.name, piece.strength,
                         field.board[choice.building].name);
    }
    return fmt::format("deploys {}{} at ({:.1f}, {:.1f})", piece.name,
                       piece.strength > 1 ? fmt::format(" ({})", piece.strength) : "", choice.at.x,
                       choice.at.y);
  }
  return choice.go_first ? "chooses to go first" : "chooses not to go first";
}

Focus focus_of_setup(const SetupChoice& choice) {
  const bool has_place = choice.piece != PieceId::None && choice.building == FeatureId::None;
  return {.piece = choice.piece, .route = has_place ? Route{choice.at} : Route{}};
}

}  // namespace evenfield
