#include "scenarios/loader/sides.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "scenarios/loader/agent_file.hpp"
#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

constexpr auto side_group = Parameter::Group::Side;
constexpr std::string_view by_the_rules = "rules";
constexpr std::string_view by_seat = "seat";

/// Declares a parameter that names a file, and returns the file. Where `overruled`, a broader
/// `--set` has spoken, which outweighs the scenario's own default for this one.
Reference declare_file(Vocabulary& vocabulary, Parameter parameter, const Reference& inherited,
                       bool overruled) {
  Parameters& parameters = vocabulary.parameters;
  if (const Node* usual = parameters.file_setting(parameter.name)) {
    parameter.default_value = text_of(*usual);
  }
  const Node* given =
      overruled ? parameters.argument(parameter.name) : parameters.setting(parameter.name);
  Reference reference = given == nullptr ? inherited : Reference{text_of(*given), given->place};
  parameter.value = reference.text;
  parameters.add(std::move(parameter), reference.place);
  return reference;
}

/// The position among `choices` of what is fixed, or nothing where the rules decide.
std::optional<std::size_t> declare_fixture(Vocabulary& vocabulary, const std::string& name,
                                           const Names& choices, const std::string& help) {
  Parameter parameter{.name = name,
                      .group = side_group,
                      .default_value = std::string(by_the_rules),
                      .choices = choices,
                      .help = help};
  parameter.choices.emplace(parameter.choices.begin(), by_the_rules);
  return position_in(choices, to_text(declare(vocabulary, std::move(parameter), {})));
}

void fix_edges(Vocabulary& vocabulary, Scenario& scenario) {
  Deployment& deployment = scenario.deployment;
  Names edges;
  for (const Edge edge : deployment.edges) {
    edges.emplace_back(edge_names[index_of(edge)]);
  }
  IdSet<Edge> taken;
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    const std::string name = fmt::format("{}.edge", letter_of(seat));
    const std::optional<std::size_t> position = declare_fixture(
        vocabulary, name, edges, fmt::format("The edge where seat {} deploys", letter_of(seat)));
    if (!position) {
      continue;
    }
    const Edge edge = deployment.edges[*position];
    if (taken.contains(edge)) {
      fail(vocabulary.parameters.setting(name)->place,
           fmt::format("two seats cannot both have the {} edge", edges[*position]));
    }
    taken.insert(edge);
    deployment.fixed_edges[seat] = edge;
  }
}

void give_role(Scenario& scenario, Seat seat, RoleId role, const Node& setting) {
  BySeat<std::optional<RoleId>>& roles = scenario.casting.roles;
  const std::size_t places = scenario.roles[index_of(role)].is_shared
                                 ? scenario.seat_count + 1 - scenario.roles.size()
                                 : 1;
  if (roles[seat] != role &&
      (roles[seat] || std::cmp_greater_equal(std::ranges::count(roles.items, role), places))) {
    fail(setting.place,
         fmt::format("seat {} cannot be the {}: that contradicts another setting of roles or edges",
                     letter_of(seat), scenario.roles[index_of(role)].name));
  }
  roles[seat] = role;
}

/// Where a role has an edge of its own, fixing a seat's edge also settles its role.
void fix_roles_by_edges(Vocabulary& vocabulary, Scenario& scenario) {
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    const std::optional<Edge> edge = scenario.deployment.fixed_edges[seat];
    if (!edge || std::ranges::none_of(scenario.roles,
                                      [](const SideRole& role) { return role.edge.has_value(); })) {
      continue;
    }
    auto role = std::ranges::find(scenario.roles, edge, &SideRole::edge);
    if (role == scenario.roles.end()) {
      role = std::ranges::find(scenario.roles, std::optional<Edge>(), &SideRole::edge);
    }
    const Node& setting = *vocabulary.parameters.setting(fmt::format("{}.edge", letter_of(seat)));
    if (role == scenario.roles.end()) {
      fail(setting.place, "no role deploys at this edge");
    }
    give_role(scenario, seat, static_cast<RoleId>(role - scenario.roles.begin()), setting);
  }
}

void fix_roles(Vocabulary& vocabulary, const Names& seats, Scenario& scenario) {
  for (const RoleId role : IdRange<RoleId>(scenario.roles.size())) {
    const std::string& name = scenario.roles[index_of(role)].name;
    if (const auto seat =
            declare_fixture(vocabulary, "role." + name, seats, "The seat that is the " + name)) {
      give_role(scenario, static_cast<Seat>(*seat), role,
                *vocabulary.parameters.setting("role." + name));
    }
  }
  fix_roles_by_edges(vocabulary, scenario);
}

void fix_teams(Vocabulary& vocabulary, Scenario& scenario) {
  const std::string alone = "none";
  BySeat<std::string> names;
  const Node* last = nullptr;
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    const std::string key = fmt::format("{}.team", letter_of(seat));
    names[seat] = to_text(
        declare(vocabulary,
                {.name = key,
                 .group = side_group,
                 .default_value = alone,
                 .help = fmt::format("Any name. Seat {} is allied to the seats that have the same",
                                     letter_of(seat))},
                {}));
    last = names[seat] != alone ? vocabulary.parameters.setting(key) : last;
  }
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    if (names[seat] != alone && std::ranges::count(names.items, names[seat]) > 1) {
      scenario.teams[seat] =
          static_cast<Seat>(std::ranges::find(names.items, names[seat]) - names.items.begin());
    }
  }
  if (last != nullptr && scenario.side_count() == 1) {
    fail(last->place, "every seat is in one team, so nobody is left to fight");
  }
}

void fix_choice(Vocabulary& vocabulary, const SealedChoice& choice, Scenario& scenario) {
  const std::string& name = scenario.tally_names[index_of(choice.tally)];
  const Names left_to_the_agent{"auto", "practice"};
  Names values = left_to_the_agent;
  for (int value = choice.least; value <= choice.most; ++value) {
    values.push_back(std::to_string(value));
  }
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    const Parameter parameter{
        .name = fmt::format("{}.{}", letter_of(seat), name),
        .group = side_group,
        .default_value = values.front(),
        .choices = values,
        .help = fmt::format("The sealed {} of seat {}. With auto its agent follows the solved mix, "
                            "if there is one; with practice it works one out",
                            name, letter_of(seat))};
    if (const std::string value = to_text(declare(vocabulary, parameter, {}));
        !contains(left_to_the_agent, value)) {
      scenario.casting.choices[seat][choice.tally] = std::stoi(value);
    }
  }
}

Tallies declare_head_starts(Vocabulary& vocabulary, const Scenario& scenario,
                            std::string_view side) {
  Tallies head_starts;
  // The choices come last among the tallies, and have no head start.
  for (const TallyId tally :
       IdRange<TallyId>(vocabulary.tallies.size() - scenario.choices.size())) {
    const std::string& name = vocabulary.tallies[index_of(tally)];
    const Parameter parameter{.name = fmt::format("{}.head_start.{}", side, name),
                              .group = side_group,
                              .default_value = 0.0,
                              .min = -1000,
                              .max = 1000,
                              .help = fmt::format("Added to {} for side {}", name, side)};
    head_starts[tally] = static_cast<int>(std::get<double>(declare(vocabulary, parameter, {})));
  }
  return head_starts;
}

}  // namespace

Assignment declare_assignment(Vocabulary& vocabulary, FileKind kind, const Reference& usual,
                              std::size_t seat_count) {
  const std::string key(noun_for(kind));
  const auto parameter = [&](const std::string& name, const ParameterValue& default_value,
                             std::string_view holder) {
    return Parameter{.name = name,
                     .group = side_group,
                     .default_value = default_value,
                     .help = fmt::format("The {} of {}: a name or a path", key, holder)};
  };
  const Reference common =
      declare_file(vocabulary, parameter(key, usual.text, "every seat"), usual, false);
  const ParameterValue common_default = vocabulary.parameters.find(key)->default_value;
  const bool overruled = vocabulary.parameters.argument(key) != nullptr;

  Assignment assignment;
  for (const Seat seat : IdRange<Seat>(seat_count)) {
    const Parameter own = parameter(fmt::format("{}.{}", letter_of(seat), key), common_default,
                                    fmt::format("seat {}", letter_of(seat)));
    assignment.by_seat[seat] = declare_file(vocabulary, own, common, overruled);
  }
  const auto declare_override = [&](std::string_view side, const std::string& holder) {
    const Reference unset{std::string(by_seat)};
    Parameter own = parameter(fmt::format("{}.{}", side, key), unset.text, holder);
    own.help += fmt::format("; {} keeps the seat's own", in_quotes(by_seat));
    const Reference reference = declare_file(vocabulary, own, unset, overruled);
    return reference.text == by_seat ? std::nullopt : std::optional(reference);
  };
  for (std::size_t order = 0; order < seat_count; ++order) {
    assignment.by_order[order] =
        declare_override(order_names[order], fmt::format("whoever goes {}", order_names[order]));
  }
  // A force cannot change in the middle of a game.
  const bool follows_role = kind == FileKind::Agent || !vocabulary.roles_are_earned;
  for (std::size_t role = 0; follows_role && role < vocabulary.roles.size(); ++role) {
    assignment.by_role[role] =
        declare_override(vocabulary.roles[role], "the " + vocabulary.roles[role]);
  }
  // Every seat may have its own, but a slip in the common setting should still be reported.
  Sources().open(common, kind);
  return assignment;
}

void apply_side_settings(Vocabulary& vocabulary, Scenario& scenario) {
  Names seats;
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    seats.emplace_back(1, letter_of(seat));
  }
  if (const auto starter =
          declare_fixture(vocabulary, "starts", seats, "The seat that goes first")) {
    scenario.deployment.fixed_starter = static_cast<Seat>(*starter);
  }
  fix_edges(vocabulary, scenario);
  fix_roles(vocabulary, seats, scenario);
  // Where a role makes the alliance, settings have no say in it.
  if (vocabulary.has_warbands && scenario.seat_count > 2 &&
      std::ranges::none_of(scenario.roles, &SideRole::is_allied)) {
    fix_teams(vocabulary, scenario);
  }
  for (const SealedChoice& choice : scenario.choices) {
    fix_choice(vocabulary, choice, scenario);
  }
  for (const Seat seat : IdRange<Seat>(scenario.seat_count)) {
    scenario.seat_head_starts[seat] =
        declare_head_starts(vocabulary, scenario, seats[index_of(seat)]);
  }
  for (std::size_t order = 0; order < scenario.seat_count; ++order) {
    scenario.order_head_starts[order] =
        declare_head_starts(vocabulary, scenario, order_names[order]);
  }
  for (SideRole& role : scenario.roles) {
    role.head_start = declare_head_starts(vocabulary, scenario, role.name);
  }
}

Lineup load_lineup(Sources& sources, Vocabulary& vocabulary, std::string_view system,
                   std::size_t seat_count) {
  const Assignment agents =
      declare_assignment(vocabulary, FileKind::Agent, {.text = "balanced"}, seat_count);
  Shelf<Style> shelf(sources, FileKind::Agent, [&](const Node& root, const std::string& name) {
    return for_roles(read_agent(root, name, system), vocabulary.roles);
  });
  const Parameter playouts{.name = "playouts",
                           .group = side_group,
                           .default_value = 96.0,
                           .min = 0,
                           .max = 100'000,
                           .help = "For each turn of an agent that looks ahead"};
  Lineup lineup{.playouts = static_cast<int>(std::get<double>(declare(vocabulary, playouts, {})))};
  for (const Seat seat : IdRange<Seat>(seat_count)) {
    lineup.by_seat[seat] = shelf.get(agents.by_seat[seat]);
  }
  for (std::size_t order = 0; order < seat_count; ++order) {
    if (agents.by_order[order]) {
      lineup.by_order[order] = shelf.get(*agents.by_order[order]);
    }
  }
  for (std::size_t role = 0; role < seat_count; ++role) {
    if (agents.by_role[role]) {
      lineup.by_role[role] = shelf.get(*agents.by_role[role]);
    }
  }
  return lineup;
}

std::string distinct_name(const Source& source, const Names& taken) {
  const bool poses_as_built_in = is_built_in(source.name) && source.identity != source.name;
  if (!poses_as_built_in && !contains(taken, source.name)) {
    return source.name;
  }
  return contains(taken, source.label) ? source.identity : source.label;
}

}  // namespace evenfield::loader
