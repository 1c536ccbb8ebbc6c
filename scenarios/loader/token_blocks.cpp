#include <fmt/format.h>
#include <algorithm>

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

TagSet own_tags_of(Fields& block) {
  TagSet tags;
  for (const Node* tag : block.list("tags")) {
    tags.insert(declare_piece_tag(block.vocabulary(), text_of(*tag), tag->place));
  }
  return tags;
}

void read_handling(Fields& block, const Scenario& scenario, TokenRule& token) {
  token.own_tags = own_tags_of(block);
  token.taken_by_action = block.vocabulary().has_single_models;
  for (const char* key : {"picked_up", "ends_turn", "lost_on_tie", "halts_captor"}) {
    if (const Node* node = block.find(key); node != nullptr && token.taken_by_action) {
      fail(node->key_place,
           in_quotes(key) + " is not for this system, whose models pick tokens up by an action");
    }
  }
  if (block.find("rolls") != nullptr) {
    if (scenario.dice_tables.empty()) {
      block.reject("needs a [[dice_table]] to roll on");
    }
    token.table = block.word("rolls", names_in(scenario.dice_tables));
  }
  token.keeps_face = block.truth("keeps_roll", false);
  for (const TokenRule& other : scenario.tokens) {
    if (token.taken_by_action && is_enabled(block) &&
        distance(token.at, other.at) < token.radius + other.radius) {
      fail(block.require("at").place, "the token would lie on " + in_quotes(other.name));
    }
  }
}

void read_token(Fields& block, Scenario& scenario) {
  block.allow_only({"name", "help", "enabled", "kind", "at", "radius", "bearers", "picked_up",
                    "ends_turn", "lost_on_tie", "halts_captor", "tags", "rolls", "keeps_roll"});
  TokenRule token{.name = block.name(),
                  .tag = tag_of(block),
                  .at = read_point(block.require("at"), scenario.table_size, block.vocabulary()),
                  .radius = block.length("radius", {0.1, 3}, 0.5),
                  .bearers = block.condition("bearers", about_piece),
                  .taken_on_contact = block.word("picked_up", {"turn end", "move end"}, 0) == 1,
                  .taking_ends_turn = block.truth("ends_turn", false),
                  .lost_on_tie = block.truth("lost_on_tie", false),
                  .halts_captor = block.truth("halts_captor", false)};
  read_handling(block, scenario, token);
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
  if (!token.taken_by_action) {
    token.captured = declare_rule(scenario, {token.name, "captured"}, block.place());
  }
  token.dropped = declare_rule(scenario, {token.name, "dropped"}, block.place());
  scenario.tokens.push_back(std::move(token));
}

}  // namespace

void declare_tokens(Fields& file) {
  for (Fields& block : file.blocks("token")) {
    tag_of(block);
    own_tags_of(block);
  }
}

void read_tokens(Fields& file, Scenario& scenario) {
  for (Fields& block : file.blocks("token")) {
    read_token(block, scenario);
  }
}

Names token_tag_names(const Scenario& scenario, const Vocabulary& vocabulary) {
  Names names;
  for (const TokenRule& token : scenario.tokens) {
    for (const Tag tag : token.own_tags | TagSet{token.tag}) {
      add_once(names, vocabulary.piece_tags[index_of(tag)]);
    }
  }
  return names;
}

Tag read_token_tag(Fields& block, std::string_view key, const Scenario& scenario) {
  const Names tags = token_tag_names(scenario, block.vocabulary());
  if (tags.empty()) {
    block.reject(fmt::format("needs a [[token]] to {}", key == "carry" ? "carry" : "name"));
  }
  return static_cast<Tag>(*position_in(block.vocabulary().piece_tags, tags[block.word(key, tags)]));
}

void read_spoils(Fields& file, Scenario& scenario) {
  if (file.find("spoils") == nullptr) {
    return;
  }
  Fields fields = file.table(file.require("spoils"));
  if (!file.vocabulary().has_single_models) {
    fields.reject("is not for this system, whose tokens do not outlast a game");
  }
  fields.allow_only({"token", "tally", "winner_takes_new", "winner_takes_loose", "abandoned_by",
                     "heirs", "heirs_roll", "owner_reassigns"});
  const Spoils& spoils = scenario.spoils.emplace(
      Spoils{.token = read_token_tag(fields, "token", scenario),
             .tally = static_cast<TallyId>(fields.word("tally", scenario.tally_names)),
             .winner_takes_new = fields.truth("winner_takes_new", true),
             .winner_takes_loose = fields.truth("winner_takes_loose", true),
             .abandoned_by = fields.find("abandoned_by") != nullptr
                                 ? fields.condition("abandoned_by", about_piece)
                                 : Expression(0),
             .heirs = fields.condition("heirs", about_piece),
             .heirs_roll = fields.truth("heirs_roll", true),
             .owner_reassigns = fields.truth("owner_reassigns", false)});
  if (std::ranges::count(scenario.tokens, spoils.token, &TokenRule::tag) == 0) {
    fail(fields.require("token").place,
         R"("token" must be a token's "kind", not one of its "tags")");
  }
  if (std::ranges::count(scenario.objectives, spoils.tally, &Objective::tally) +
          std::ranges::count(scenario.choices, spoils.tally, &SealedChoice::tally) >
      0) {
    fail(fields.require("tally").place,
         R"("tally" must be a [[tally]] of its own, not an objective or a choice)");
  }
}

}  // namespace evenfield::loader
