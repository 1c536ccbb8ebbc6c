#include "sim/referee/setup.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace evenfield {
namespace {

using Stage = SetupProgress::Stage;

/// Everyone rolls a D6, and those level at the top roll again.
Seat roll_off(std::size_t seat_count, Dice dice, std::string_view purpose, Journal* journal) {
  SeatSet rolling;
  for (const Seat seat : IdRange<Seat>(seat_count)) {
    rolling.insert(seat);
  }
  while (rolling.size() > 1) {
    FixedList<int, max_seats> faces;
    SeatSet highest;
    int best = 0;
    for (const Seat seat : rolling) {
      const int face = faces.push_back(dice.d6());
      if (face > best) {
        best = face;
        highest = {};
      }
      if (face == best) {
        highest.insert(seat);
      }
    }
    rolling = highest;
    if (journal != nullptr) {
      journal->roll(
          purpose, faces,
          rolling.size() > 1 ? "tied" : fmt::format("{} wins", letter_of(*rolling.begin())));
    }
  }
  return *rolling.begin();
}

Seat roll_off(const Referee& referee, Stream stream, std::string_view purpose) {
  return roll_off(referee.field().seat_count, Dice(referee.dice().key, stream), purpose,
                  referee.journal());
}

void give_edge(Referee& referee, Seat seat, Edge edge) {
  referee.field().seats[seat].edge = edge;
  referee.field().setup.with_edge.insert(seat);
  referee.note("{} has the {} edge", letter_of(seat), edge_names[index_of(edge)]);
}

void roll_for_edges(Referee& referee) {
  Field& field = referee.field();
  field.setup.leader = roll_off(referee, Stream::Deployment, "roll-off to deploy first");
  field.setup.to_act = field.setup.leader;
  for (const Seat seat : field.all_seats()) {
    if (const std::optional<Edge> edge = referee.scenario().deployment.fixed_edges[seat]) {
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
      if (edges.size() > 1) {
        return true;
      }
      give_edge(referee, setup.to_act, edges.front());
    }
    setup.to_act = field.seat_after(setup.to_act);
  }
  setup.to_act = setup.leader;
  return false;
}

void class_pieces(const DeploymentStep& step, Field& field) {
  for (const PieceId id : field.board.ids()) {
    const Piece& piece = field.board[id];
    field.setup.classes[id] = 0;
    if (piece.status != Status::Waiting || piece.seat == Seat::None) {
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

/// The seat's waiting pieces of the earliest class that is not finished.
PieceList deployable(const DeploymentStep& step, const Field& field, Seat seat) {
  PieceList pieces;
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

void start(Referee& referee, Seat starter) {
  referee.field().setup.stage = Stage::Done;
  referee.note("{} goes first", letter_of(starter));
  referee.start_game(starter);
}

void roll_for_first_turn(Referee& referee) {
  const Deployment& deployment = referee.scenario().deployment;
  if (deployment.fixed_starter) {
    start(referee, *deployment.fixed_starter);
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

Seat foreseen_starter(const Scenario& scenario, GameKey key) {
  return scenario.deployment.fixed_starter.value_or(
      roll_off(scenario.seat_count, Dice(key, Stream::FirstTurn), {}, nullptr));
}

std::optional<Decision> advance_setup(Referee& referee) {
  SetupProgress& setup = referee.field().setup;
  if (setup.stage == Stage::EdgeRoll) {
    roll_for_edges(referee);
    setup.stage = Stage::Edges;
  }
  if (setup.stage == Stage::Edges) {
    if (needs_edge_choice(referee)) {
      return Decision{setup.to_act, Topic::Edge};
    }
    setup.stage = Stage::Deployment;
  }
  if (setup.stage == Stage::Deployment) {
    if (needs_deployment(referee.scenario(), referee.field())) {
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
  const Seat seat = field.setup.to_act;
  if (field.setup.stage == Stage::Edges) {
    return std::ranges::count(free_edges(scenario, field), choice.edge) > 0;
  }
  if (field.setup.stage == Stage::Deployment) {
    const Box& zone = scenario.deployment.zones[field.seats[seat].edge];
    return std::ranges::count(field.setup.deployable, choice.piece) > 0 &&
           zone.shrunk(field.board[choice.piece].radius - tolerance).contains(choice.at) &&
           field.board.has_room(choice.piece, choice.at);
  }
  return field.setup.stage == Stage::FirstTurn;
}

void apply_setup(Referee& referee, const SetupChoice& choice) {
  Field& field = referee.field();
  SetupProgress& setup = field.setup;
  if (setup.stage == Stage::Edges) {
    give_edge(referee, setup.to_act, choice.edge);
  } else if (setup.stage == Stage::Deployment) {
    field.board.place(choice.piece, choice.at, inwards_from(field.seats[setup.to_act].edge));
    referee.report({.kind = EventKind::Deployed, .piece = choice.piece, .actor = setup.to_act});
    if (referee.scenario().deployment.steps[setup.step].alternate) {
      setup.to_act = field.seat_after(setup.to_act);
    }
  } else {
    start(referee, choice.go_first ? setup.leader : field.seat_after(setup.leader));
  }
}

std::string describe_setup(const Field& field, const SetupChoice& choice) {
  if (field.setup.stage == Stage::Edges) {
    return fmt::format("chooses the {} edge", edge_names[index_of(choice.edge)]);
  }
  if (field.setup.stage == Stage::Deployment) {
    const Piece& piece = field.board[choice.piece];
    return fmt::format("deploys {} ({}) at ({:.1f}, {:.1f})", piece.name, piece.strength,
                       choice.at.x, choice.at.y);
  }
  return choice.go_first ? "chooses to go first" : "chooses not to go first";
}

}  // namespace evenfield
