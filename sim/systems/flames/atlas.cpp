#include "sim/systems/flames/atlas.hpp"

#include <cmath>
#include <functional>
#include <queue>

namespace evenfield::flames {
namespace {

constexpr float most_chart_squares = 96;
/// For an inch of impassable ground. It is finite, so that a team which cannot arrive still knows
/// which way is nearer.
constexpr float turns_through_a_barrier = 8;

std::vector<Shape> fixed_goals(const Scenario& scenario) {
  TagSet terrain;
  TagSet tokens;
  std::vector<Shape> goals;
  for (const Objective& objective : scenario.objectives) {
    if (const auto* control = std::get_if<Control>(&objective.aim)) {
      terrain = terrain | control->terrain;
      tokens = tokens | control->tokens;
    } else if (const auto* hold = std::get_if<Hold>(&objective.aim)) {
      terrain = terrain | hold->areas.tags;
    } else if (const auto* leave = std::get_if<Leave>(&objective.aim)) {
      for (const Edge edge : scenario.deployment.edges) {
        goals.push_back(leave->exits[edge]);
      }
    }
  }
  for (const Feature& feature : scenario.terrain) {
    if (feature.tags.meets(terrain)) {
      goals.push_back(feature.shape);
    }
  }
  for (const TokenRule& token : scenario.tokens) {
    if (token.start == TokenRule::Start::At && (token.own_tags | TagSet{token.tag}).meets(tokens)) {
      goals.push_back(Shape::circle(token.at, token.radius));
    }
  }
  return goals;
}

void add_movers(const Company& company, IdSet<Mobility>& movers) {
  for (const PlatoonType& platoon : company.platoons) {
    for (const TeamType* team : platoon.teams) {
      movers.insert(team->mobility);
    }
  }
}

IdSet<Mobility> movers_in(const Ruleset& rules) {
  IdSet<Mobility> movers;
  for (const auto& by_order : rules.companies.items) {
    for (const auto& by_role : by_order) {
      for (const std::shared_ptr<const Company>& company : by_role) {
        if (company) {
          add_movers(*company, movers);
        }
      }
    }
  }
  return movers;
}

float turns_for_step(const Ruleset& rules, Mobility mobility, const GroundKind& from,
                     const GroundKind& to, Length length) {
  const Length rate = rules.rate(mobility, to);
  if (to.hazards[mobility] == Hazard::Impassable || rate <= 0) {
    return turns_through_a_barrier * length;
  }
  // A test comes with each move, and with each new kind of ground.
  const float delay = delay_of(rules, mobility, to);
  return length / rate * (1 + delay) + (from.kind != to.kind ? delay : 0);
}

}  // namespace

float delay_of(const Ruleset& rules, Mobility mobility, const GroundKind& kind) {
  if (kind.is_mined) {
    // What a player would give to go round.
    return goes_on_foot(mobility) ? 1 : 3;
  }
  const Hazard hazard = kind.hazards[mobility];
  const int skill = rules.numbers.ratings[Skill::Trained].test;
  const int need = hazard == Hazard::Difficult ? rules.numbers.difficult_going : skill;
  const float fails = hazard == Hazard::None ? 0 : static_cast<float>(need - 1) / 6;
  const float frees = static_cast<float>(impossible - skill) / 6;
  return fails *
         (goes_on_foot(mobility) ? 0.5F : 1 / (kind.holds_fast ? square(frees) : frees) - 0.5F);
}

Atlas::Chart::Chart(const Ruleset& rules, const Shape& goal, Mobility mobility)
    : goal_(goal.centre()),
      mobility_(mobility),
      side_(std::max(
          1.0F, std::max(rules.ground->size().x, rules.ground->size().y) / most_chart_squares)),
      columns_(static_cast<std::size_t>(std::ceil(rules.ground->size().x / side_))),
      rows_(static_cast<std::size_t>(std::ceil(rules.ground->size().y / side_))),
      turns_(columns_ * rows_, endless) {
  using Entry = std::pair<float, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  for (std::size_t position = 0; position < turns_.size(); ++position) {
    if (goal.signed_distance(middle_of(position)) < side_) {
      frontier.emplace(turns_[position] = 0, position);
    }
  }
  // The knight's moves keep the ways from favouring the eight points of the compass.
  constexpr std::array<Point, 4> steps{{{1, 0}, {1, 1}, {2, 1}, {1, 2}}};
  const Ground& ground = *rules.ground;
  while (!frontier.empty()) {
    const auto [turns, position] = frontier.top();
    frontier.pop();
    const Point to = middle_of(position);
    for (Point step : turns > turns_[position] ? std::span<const Point>() : steps) {
      for (int quarter = 0; quarter < 4; ++quarter, step = left_of(step)) {
        const Point from = to + step * side_;
        const std::size_t other = position_of(from);
        if (turns_[other] <= turns) {
          continue;
        }
        const GroundKind& between = ground.at((from + to) * 0.5F);
        const Length half = distance(from, to) / 2;
        const float total = turns +
                            turns_for_step(rules, mobility, ground.at(from), between, half) +
                            turns_for_step(rules, mobility, between, ground.at(to), half);
        if (total < turns_[other]) {
          frontier.emplace(turns_[other] = total, other);
        }
      }
    }
  }
}

Point Atlas::Chart::middle_of(std::size_t position) const {
  const std::size_t row = position / columns_;
  return Point{static_cast<float>(position % columns_) + 0.5F, static_cast<float>(row) + 0.5F} *
         side_;
}

Atlas::Atlas(const Ruleset& rules) {
  for (const Shape& goal : fixed_goals(*rules.scenario)) {
    for (const Mobility mobility : movers_in(rules) - IdSet<Mobility>{Mobility::Immobile}) {
      if (find(goal.centre(), mobility) == nullptr) {
        charts_.emplace_back(rules, goal, mobility);
      }
    }
  }
}

const Atlas::Chart* Atlas::find(Point goal, Mobility mobility) const {
  const auto found = std::ranges::find_if(
      charts_, [&](const Chart& chart) { return chart.is_for(goal, mobility); });
  return found == charts_.end() ? nullptr : &*found;
}

}  // namespace evenfield::flames
