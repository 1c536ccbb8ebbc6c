#include "agents/deployment.hpp"

#include "agents/planner.hpp"
#include "sim/referee/setup.hpp"

namespace evenfield {
namespace {

constexpr int places_in_front = 20;
constexpr int places_behind = 4;
constexpr Length search_step = 0.25F;

/// A zone as its owner sees it: `across` runs from 0 to 1 along it, `back` from its front line.
class ZoneFrame {
 public:
  ZoneFrame(Box room, Edge edge) : centre_(room.centre()) {
    const Point forward = inwards_from(edge);
    const Point size = room.high - room.low;
    depth_ = forward * std::abs(dot(size, forward));
    width_ = left_of(forward) * std::abs(cross(size, forward));
  }

  [[nodiscard]] Point at(float across, float back) const {
    return centre_ + width_ * (across - 0.5F) + depth_ * (0.5F - back);
  }
  [[nodiscard]] int steps_across() const { return steps(width_); }
  [[nodiscard]] int steps_back() const { return steps(depth_); }

 private:
  static int steps(Point span) { return static_cast<int>(distance({}, span) / search_step) + 1; }

  Point centre_;
  Point depth_;
  Point width_;
};

/// For a crowded zone: the first free place, from the front line back.
std::optional<Point> search_zone(const Board& board, PieceId id, const ZoneFrame& zone,
                                 bool from_left) {
  for (int row = 0; row <= zone.steps_back(); ++row) {
    for (int file = 0; file <= zone.steps_across(); ++file) {
      const float across = static_cast<float>(file) / static_cast<float>(zone.steps_across());
      const Point place = zone.at(from_left ? across : 1 - across,
                                  static_cast<float>(row) / static_cast<float>(zone.steps_back()));
      if (board.has_room(id, place)) {
        return place;
      }
    }
  }
  return std::nullopt;
}

Length distance_to_goals(const Scenario& scenario, const Field& field, Point from) {
  Length total = 0;
  for (const Objective& objective : scenario.objectives) {
    const auto* hold = std::get_if<Hold>(&objective.aim);
    for (const Feature& feature : field.board.terrain()) {
      if (hold != nullptr && feature.tags.meets(hold->areas)) {
        total += feature.shape.signed_distance(from);
      }
    }
  }
  return total;
}

/// A goal behind impassable ground draws a piece to the first bend on the way from its zone.
void lead_round_obstacles(const Scenario& scenario, const Board& board, const Piece& piece,
                          Point from, Lure& goal) {
  const Point to = goal.area != nullptr ? goal.area->entry_point(from, piece.radius) : goal.at;
  const std::optional<Route> way = scenario.routes.find(board, {from, to}, piece.base_radius);
  if (way && way->size() > 1) {
    const Length after_bend = length_of(from, *way) - distance(from, way->front());
    goal = {.at = way->front(), .peak = goal.peak - goal.slope * after_bend, .slope = goal.slope};
  }
}

}  // namespace

Edge choose_edge(const Scenario& scenario, const Field& field, Judgement& judgement) {
  const FixedList<Edge, 4> edges = free_edges(scenario, field);
  const auto value_of = [&](Edge edge) {
    return -distance_to_goals(scenario, field, scenario.deployment.zones[edge].centre());
  };
  Best<Edge> best(judgement, edges.front(), value_of(edges.front()));
  for (std::size_t position = 1; position < edges.size(); ++position) {
    best.consider(edges[position], value_of(edges[position]));
  }
  return best.option();
}

Point choose_deployment(const Scenario& scenario, const Field& field, PieceId id, Outlook& outlook,
                        Judgement& judgement) {
  const Board& board = field.board;
  const Piece& piece = board[id];
  const Edge edge = field.seats[piece.seat].edge;
  const Box room = scenario.deployment.zones[edge].shrunk(piece.radius);
  const ZoneFrame zone(room, edge);

  for (Lure& goal : scenario.routes.has_obstacles() ? outlook.goals : std::span<Lure>()) {
    lead_round_obstacles(scenario, board, piece, room.centre(), goal);
  }

  Candidates candidates;
  Dice& dice = judgement.dice();
  const float offset = dice.fraction();
  for (int place = 0; place < places_in_front; ++place) {
    candidates.add(zone.at((static_cast<float>(place) + offset) / places_in_front, 0));
  }
  for (int place = 0; place < places_behind; ++place) {
    const float across = dice.fraction();
    candidates.add(zone.at(across, dice.fraction()));
  }
  Passage::Obstacles obstacles;
  for (const Piece& other : board.pieces()) {
    if (other.blocks() && room.shrunk(-other.radius - piece.radius).contains(other.at)) {
      obstacles.push_back({other.at, 0, square(other.radius + piece.radius)});
    }
  }
  const Length anywhere = distance(board.table().low, board.table().high);
  score_candidates({board, piece, obstacles, outlook, anywhere, anywhere, candidates.count},
                   candidates);

  const std::optional<std::size_t> best = best_open(candidates, 0, judgement);
  const std::optional<Point> place = best && board.has_room(id, candidates.place(*best))
                                         ? candidates.place(*best)
                                         : search_zone(board, id, zone, dice.coin());
  if (!place || !room.shrunk(-tolerance / 2).contains(*place)) {
    throw ScenarioFault(fmt::format("{} finds no room in the {} deployment zone", label(piece),
                                    edge_names[index_of(edge)]));
  }
  return *place;
}

}  // namespace evenfield
