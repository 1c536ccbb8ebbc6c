#include "scenarios/loader/flames/support_blocks.hpp"

#include <fmt/core.h>

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/flames/company_blocks.hpp"
#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

using flames::Arrival;
using flames::Strike;

std::pair<int, int> read_turns(const Node& node, const Vocabulary& vocabulary) {
  const std::vector<const Node*> items = items_of(node);
  if (items.empty() || items.size() > 2) {
    fail_kind(node, "a turn, or the first and the last, as in [3, 6]");
  }
  const double first = number_of(*items.front(), whole_from(1, most_rounds), vocabulary);
  const double last = number_of(*items.back(), whole_from(first, most_rounds), vocabulary);
  return {static_cast<int>(first), static_cast<int>(last)};
}

Strike read_strike(Fields& block) {
  block.allow_only({"name", "help", "enabled", "role", "optional", "uses", "from_turn", "to_turn",
                    "when", "spotted", "template", "hits_on", "anti_tank", "firepower",
                    "clearance"});
  const Node& size = block.require("template");
  if (size.kind != Node::Kind::List || size.items.size() != 2) {
    fail_kind(size, "a length and a depth, as in [12, 6]");
  }
  const auto side = [&](const Node& item) {
    return static_cast<Length>(number_of(item, {1, 48}, block.vocabulary()));
  };
  const int first = block.whole("from_turn", 1, most_rounds, 1);
  Strike strike{.name = block.name(),
                .uses = block.whole("uses", 0, 20, 1),
                .first_round = first,
                .last_round = block.whole("to_turn", first, most_rounds, most_rounds),
                .opens_turn = block.word("when", {"shooting", "turn start"}, 0) == 1,
                .is_spotted = block.truth("spotted", false),
                .size = {side(size.items[0]), side(size.items[1])},
                .hits_on = block.whole("hits_on", 1, 6),
                .anti_tank = block.whole("anti_tank", 0, 20),
                .firepower = block.whole("firepower", 1, 6)};
  if (block.find("clearance") != nullptr) {
    strike.clearance = block.length("clearance", {0, 500});
  }
  return strike;
}

void read_arrival(Fields& block, Arrival& arrival) {
  if (const Node* turns = block.find("turns")) {
    std::tie(arrival.first_round, arrival.last_round) = read_turns(*turns, block.vocabulary());
    arrival.rolls.clear();
  }
  if (const Node* rolls = block.find("rolls")) {
    block.require("turns");
    for (const Node* roll : items_of(*rolls)) {
      arrival.rolls.push_back(
          static_cast<int>(number_of(*roll, whole_from(1, impossible), block.vocabulary())));
    }
    if (const int turns = arrival.last_round - arrival.first_round + 1;
        std::ssize(arrival.rolls) != turns) {
      fail(rolls->place,
           fmt::format(R"("rolls" needs one number for each of the {} turns)", turns));
    }
  }
  arrival.entry = static_cast<Arrival::Entry>(
      block.word("by", {"own edge", "flanks", "far edge"}, index_of(arrival.entry)));
}

IdSet<flames::Call> read_calls(Fields& block) {
  const Names late = names_of(std::span(flames::call_names).subspan(1));
  IdSet<flames::Call> calls;
  for (const Node* item : items_of(block.require("for"))) {
    calls.insert(static_cast<flames::Call>(word_of(*item, late, block.vocabulary()) + 1));
  }
  return calls;
}

}  // namespace

void read_support_blocks(Fields& file, Scenario& scenario, flames::Ruleset& rules, Names& caveats) {
  for (Fields& block : file.blocks("strike")) {
    Strike strike = read_strike(block);
    for (const RoleId role : roles_served_by(block, scenario, caveats)) {
      std::vector<Strike>& strikes = rules.terms[index_of(role)].strikes;
      if (strikes.size() == flames::max_strikes) {
        block.reject(fmt::format("is one too many: a side has {} kinds of strike", strikes.size()));
      }
      strike.rule = declare_rule(scenario, {"strike", strike.name}, block.place());
      strikes.push_back(strike);
    }
  }
  for (Fields& block : file.blocks("arrival")) {
    block.allow_only(
        {"name", "help", "enabled", "role", "optional", "for", "turns", "rolls", "by"});
    // A block that is off is still checked.
    Arrival unused;
    read_arrival(block, unused);
    const IdSet<flames::Call> calls = read_calls(block);
    for (const RoleId role : roles_served_by(block, scenario, caveats)) {
      for (const flames::Call call : calls) {
        read_arrival(block, rules.terms[index_of(role)].arrivals[call]);
      }
    }
  }
}

}  // namespace evenfield::loader
