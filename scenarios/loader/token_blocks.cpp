#include <fmt/format.h>

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

/// Several tokens share a tag by giving one `kind`.
Tag tag_of(Fields& block) {
  const Node* kind = block.find("kind");
  return declare_piece_tag(block.vocabulary(), kind != nullptr ? text_of(*kind) : block.name(),
                           (kind != nullptr ? *kind : block.require("name")).place);
}

void read_token(Fields& block, Scenario& scenario) {
  block.allow_only({"name", "help", "enabled", "kind", "at", "radius", "bearers", "picked_up",
                    "ends_turn", "lost_on_tie", "halts_captor"});
  TokenRule token{.name = block.name(),
                  .tag = tag_of(block),
                  .at = read_point(block.require("at"), scenario.table_size, block.vocabulary()),
                  .radius = block.length("radius", {0.1, 3}, 0.5),
                  .bearers = block.condition("bearers", about_piece),
                  .taken_on_contact = block.word("picked_up", {"turn end", "move end"}, 0) == 1,
                  .taking_ends_turn = block.truth("ends_turn", false),
                  .lost_on_tie = block.truth("lost_on_tie", false),
                  .halts_captor = block.truth("halts_captor", false)};
  if (!Board(scenario.table_size, scenario.terrain).ground_holds(token.at, token.radius)) {
    fail(block.require("at").place,
         "the token would lie in impassable ground, or partly off the table");
  }
  if (!is_enabled(block)) {
    return;
  }
  if (scenario.tokens.size() == max_tokens) {
    block.reject(fmt::format("is one too many: a scenario has at most {}", max_tokens));
  }
  token.picked_up = declare_rule(scenario, {token.name, "picked up"}, block.place());
  token.captured = declare_rule(scenario, {token.name, "captured"}, block.place());
  token.dropped = declare_rule(scenario, {token.name, "dropped"}, block.place());
  scenario.tokens.push_back(std::move(token));
}

}  // namespace

void declare_tokens(Fields& file) {
  for (Fields& block : file.blocks("token")) {
    tag_of(block);
  }
}

void read_tokens(Fields& file, Scenario& scenario) {
  for (Fields& block : file.blocks("token")) {
    read_token(block, scenario);
  }
}

}  // namespace evenfield::loader
