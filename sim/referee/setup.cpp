#include "sim/referee/setup.hpp"
#include "sim/referee/roles.hpp"
#include "sim/referee/roll_off.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace evenfield {
namespace {

using Stage = SetupProgress::Stage;

Seat roll_off(const Referee& referee, Stream stream, std::string_view purpose) {
  return roll_off(referee.field().seat_set(), Dice(referee.dice().key, stream), purpose,
                  referee.journal());
}

std::optional<Seat> appointed_starter(const Scenario& scenario, const Field& field) {
  return scenario.deployment.fixed_starter
             ? scenario.deployment.fixed_starter
             : seat_whose_role(&SideRole::goes_first, scenario, field);
}

void give_edge(Referee& referee, Seat seat, Edge edge) {
  referee.field().seats[seat].edge = edge;
  referee.field().setup.with_edge.insert(seat);
  referee.note("{} has the {} edge", letter_of(seat), edge_names[index_of(edge)]);
}

void roll_for_edges(Referee& referee) {
  Field& field = referee.field();
  const Scenario& scenario = referee.scenario();
  std::optional<Seat> leader = seat_whose_role(&SideRole::deploys_first, scenario, field);
  if (scenario.deployment.starter_deploys_first) {
    leader = appointed_starter(scenario, field);
    leader = leader ? *leader : roll_off(referee, Stream::FirstTurn, "roll-off for the first turn");
  }
  field.setup.leader =
      leader ? *leader : roll_off(referee, Stream::Deployment, "roll-off to deploy first");
  field.setup.to_act = field.setup.leader;
  for (const Seat seat : field.all_seats()) {
    const SideRole* role = role_of(scenario, field, seat);
    if (const std::optional<Edge> edge =
            role != nullptr && role->edge ? role->edge : scenario.deployment.fixed_edges[seat]) {
      give_edge(referee, seat, *edge);
    }
  }
}

/// Deals out edges until a seat has a real choice.
bool needs_edge_choice(Referee& referee) {
  Field& field = referee.field();
  SetupProgress& setup = field.setup;
  while (static_cast<std::size_t>(setup.with_edge.size()) < field.seat_count) {
    if (!setup.with_edge.contains(setup.to_act)) {
      const FixedList<Edge, 4> edges = free_edges(referee.scenario(), field);
      if (edges.size() > 1 && !referee.scenario().deployment.edges_at_random) {
        return true;
      }
      Dice dice = Dice(referee.dice().key, Stream::Deployment).branch(index_of(setup.to_act));
      give_edge(referee, setup.to_act,
                edges[static_cast<std::size_t>(dice.below(static_cast<int>(edges.size())))]);
    }
    setup.to_act = field.seat_after(setup.to_act);
  }
  setup.to_act = setup.leader;
  return false;
}

/// Once every seat has its edge.
void settle_turn_order(const Deployment& deployment, Field& field) {
  if (deployment.turn_order != Deployment::TurnOrder::BySeat) {
    // The edges are numbered clockwise.
    const std::size_t turn = deployment.turn_order == Deployment::TurnOrder::Clockwise ? 1 : 3;
    for (const Seat seat : field.all_seats()) {
      Seat& next = field.seats[seat].next;
      for (std::size_t edge = index_of(field.seats[seat].edge) + turn; next == Seat::None;
           edge += turn) {
        for (const Seat other : field.all_seats()) {
          next = index_of(field.seats[other].edge) == edge % 4 ? other : next;
        }
      }
    }
  }
  if (deployment.starter_deploys_first) {
    Seat seat = field.setup.leader;
    for (std::size_t order = 0; order < field.seat_count; ++order, seat = field.seat_after(seat)) {
      field.seats[seat].order = static_cast<int>(order);
    }
  }
}

bool takes_part(const DeploymentStep& step, const Field& field, Seat seat) {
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
        !takes_part(step, field, piece.seat)) {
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
    if (!current_step(scenario, field).front_and_centre) {
      return true;
    }
    const PieceId id = field.setup.deployable.front();
    const Zone& zone = current_zone(scenario, field);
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
  return zone.holds(choice.at, board[choice.piece].radius) &&
         board.has_room(choice.piece, choice.at) &&
         clearance_lacking(scenario, field, choice.piece, choice.at) <= 0;
}

void start(Referee& referee, Seat starter) {
  referee.field().setup.stage = Stage::Done;
  referee.note("{} goes first", letter_of(starter));
  referee.start_game(starter);
}

void roll_for_first_turn(Referee& referee) {
  const Deployment& deployment = referee.scenario().deployment;
  if (const std::optional<Seat> starter =
          deployment.starter_deploys_first
              ? referee.field().setup.leader
              : appointed_starter(referee.scenario(), referee.field())) {
    start(referee, *starter);
    return;
  }
  SetupProgress& setup = referee.field().setup;
  setup.leader = roll_off(referee, Stream::FirstTurn, "roll-off for the first turn");
  setup.stage = Stage::FirstTurn;
  if (!deployment.roll_winner_chooses_starter) {
    start(referee, setup.leader);
  }
}

}  // namespace

FixedList<Edge, 4> free_edges(const Scenario& scenario, const Field& field) {
  FixedList<Edge, 4> edges;
  for (const Edge edge : scenario.deployment.edges) {
    edges.push_back(edge);
  }
  for (const Seat seat : field.setup.with_edge) {
    edges.erase_if([&](Edge edge) { return edge == field.seats[seat].edge; });
  }
  return edges;
}

NoRoom::NoRoom(const Field& field, PieceId piece)
    : ScenarioFault(fmt::format("{} finds no room in the {} deployment zone",
                                label(field.board[piece]),
                                edge_names[index_of(field.seats[field.board[piece].seat].edge)])) {}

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
  for (const Feature& feature : field.board.terrain()) {
    if (feature.tags.meets(step.shunned)) {
      nearest = std::min(nearest, feature.shape.signed_distance(at));
    }
  }
  for (const Piece& other : field.board.pieces()) {
    if (other.on_table() && other.is_enemy_of(piece.seat)) {
      nearest = std::min(nearest, other.walls != nullptr ? other.walls->signed_distance(at)
                                                         : distance(at, other.at) - other.radius);
    }
  }
  return step.clearance + touching + piece.radius - nearest;
}

Seat foreseen_starter(const Scenario& scenario, const Field& field, GameKey key) {
  const std::optional<Seat> starter = appointed_starter(scenario, field);
  return starter ? *starter : roll_off(field.seat_set(), Dice(key, Stream::FirstTurn), {}, nullptr);
}

std::optional<Decision> advance_seating(Referee& referee) {
  SetupProgress& setup = referee.field().setup;
  if (setup.stage == Stage::Choices && needs_choice(referee)) {
    return Decision{setup.to_act, Topic::Choice};
  }
  if (setup.stage == Stage::EdgeRoll) {
    roll_for_edges(referee);
    setup.stage = Stage::Edges;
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

std::optional<Decision> advance_setup(Referee& referee) {
  if (const std::optional<Decision> decision = advance_seating(referee)) {
    return decision;
  }
  const SetupProgress& setup = referee.field().setup;
  if (setup.stage == Stage::Deployment) {
    if (needs_deployment_choice(referee)) {
      return Decision{setup.to_act, Topic::Deployment};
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
  if (field.setup.stage == Stage::Edges) {
    return std::ranges::count(free_edges(scenario, field), choice.edge) > 0;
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
  } else if (setup.stage == Stage::Edges) {
    give_edge(referee, setup.to_act, choice.edge);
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
  if (field.setup.stage == Stage::Edges) {
    return fmt::format("chooses the {} edge", edge_names[index_of(choice.edge)]);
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
