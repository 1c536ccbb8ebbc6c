#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

/// Rules say "more than" a distance from the centre line, so a base must not quite touch it.
constexpr Length more_than = 0.01F;

bool runs_across(Edge edge) { return edge == Edge::South || edge == Edge::North; }

Box zone_along(Edge edge, Length depth, Point size) {
  switch (edge) {
    case Edge::South:
      return {{0, 0}, {size.x, depth}};
    case Edge::West:
      return {{0, 0}, {depth, size.y}};
    case Edge::North:
      return {{0, size.y - depth}, size};
    default:
      return {{size.x - depth, 0}, size};
  }
}

const Node& zone_limit(Fields& deployment) {
  return deployment.one_of({"beyond_centre", "within_edge"});
}

std::vector<Edge> read_edges(Fields& fields) {
  if (fields.find("edges") == nullptr) {
    return {Edge::South, Edge::North};
  }
  std::vector<Edge> edges;
  for (const Node* item : fields.list("edges")) {
    const auto edge = static_cast<Edge>(word_of(*item, names_of(edge_names), fields.vocabulary()));
    if (std::ranges::count(edges, edge) > 0) {
      fail(item->place, fmt::format("the {} edge is listed twice", edge_names[index_of(edge)]));
    }
    edges.push_back(edge);
  }
  return edges;
}

void read_zones(Fields& fields, Scenario& scenario) {
  Deployment& deployment = scenario.deployment;
  deployment.edges = read_edges(fields);
  if (deployment.edges.size() < scenario.seat_count) {
    fail(fields.require("edges").place, "each side needs an edge of its own");
  }
  const Node& limit = zone_limit(fields);
  for (const Edge edge : deployment.edges) {
    const Length half = (runs_across(edge) ? scenario.table_size.y : scenario.table_size.x) / 2;
    const auto distance = static_cast<Length>(number_of(limit, {0, half}, fields.vocabulary()));
    const Length depth = limit.key == "within_edge" ? distance : half - distance - more_than;
    deployment.zones[edge] = zone_along(edge, std::max(depth, 0.0F), scenario.table_size);
  }
}

DeploymentStep read_step(Fields& block) {
  block.allow_only({"name", "enabled", "pieces", "order", "alternate", "shared_order"});
  const Vocabulary& vocabulary = block.vocabulary();
  Term pieces = truth_term(true);
  if (const Node* node = block.find("pieces")) {
    pieces = parse_term(*node, Type::Truth, about_piece_alone, vocabulary);
  }
  DeploymentStep step{.alternate = block.truth("alternate", true),
                      .shared_order = block.truth("shared_order", false)};
  for (const Node* node : block.list("order")) {
    const Term piece_class = parse_term(*node, Type::Truth, about_piece_alone, vocabulary);
    step.classes.push_back(
        assemble(combine(Type::Truth, Operation::And, {pieces, piece_class}), *node));
  }
  if (step.classes.empty()) {
    step.classes.push_back(block.condition("pieces", about_piece_alone));
  }
  return step;
}

bool has_a_step(const Deployment& deployment, const Piece& piece) {
  return std::ranges::any_of(deployment.steps, [&](const DeploymentStep& step) {
    return std::ranges::any_of(step.classes, [&](const Expression& piece_class) {
      return piece_class.holds({.side = piece.seat, .piece = &piece});
    });
  });
}

}  // namespace

void read_deployment(Fields& file, Scenario& scenario) {
  Fields fields = file.table(file.require("deployment"));
  fields.allow_only({"edges", "beyond_centre", "within_edge", "step"});
  read_zones(fields, scenario);
  Deployment& deployment = scenario.deployment;
  for (Fields& block : fields.blocks("step")) {
    DeploymentStep step = read_step(block);
    if (is_enabled(block)) {
      deployment.steps.push_back(std::move(step));
    }
  }
  if (fields.find("step") == nullptr) {
    deployment.steps.push_back({.classes = {Expression()}});
  }
  deployment.roll_winner_chooses_starter =
      file.word("first_turn", {"winner starts", "winner chooses"}, 0) == 1;
}

void require_deployable(Fields& file, const Scenario& scenario, const Piece& piece,
                        std::string_view force) {
  Fields fields = file.table(file.require("deployment"));
  const std::string unit = fmt::format("{} of {}", in_quotes(piece.name), force);
  if (!has_a_step(scenario.deployment, piece)) {
    fail(fields.place(), "no [[deployment.step]] deploys " + unit);
  }
  for (const Edge edge : scenario.deployment.edges) {
    const Box& zone = scenario.deployment.zones[edge];
    const Length room = std::min(zone.high.x - zone.low.x, zone.high.y - zone.low.y);
    if (room < 2 * piece.radius) {
      fail(zone_limit(fields).place,
           fmt::format("the {} deployment zone is {:.2f} deep, but {} needs {:.2f}",
                       edge_names[index_of(edge)], room, unit, 2 * piece.radius));
    }
  }
}

}  // namespace evenfield::loader
