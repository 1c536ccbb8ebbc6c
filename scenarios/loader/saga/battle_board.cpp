#include "scenarios/loader/saga/battle_board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

using saga::Ability;
using saga::Effect;
using saga::Face;
using saga::Faces;
using saga::Timing;

constexpr std::size_t most_dice_in_a_cost = 3;

constexpr std::array<std::string_view, saga::timing_count> timing_names{
    "orders",   "activation", "melee reaction",   "attacking", "defending",
    "shooting", "shot at",    "enemy activation", "enemy move"};

struct EffectForm {
  std::string_view name;
  IdSet<Timing> timings;
  bool has_users = false;
  int largest_amount = 0;  ///< 0 where it takes no amount.
  bool has_range = false;
};

constexpr IdSet<Timing> in_combat{Timing::MeleeReaction, Timing::Attacking, Timing::Defending,
                                  Timing::Shooting, Timing::ShotAt};
constexpr IdSet<Timing> in_reaction{Timing::EnemyActivation, Timing::EnemyMove};

/// In the order of `Effect`.
constexpr std::array<EffectForm, 12> effects{{
    {.name = "boost", .timings = in_combat, .has_users = true},
    {.name = "activate", .timings = {Timing::Activation}, .has_users = true},
    {.name = "volley", .timings = {Timing::Activation}, .has_users = true},
    {.name = "roll dice", .timings = {Timing::Orders}, .largest_amount = 4},
    {.name = "shed fatigue",
     .timings = {Timing::Orders},
     .has_users = true,
     .largest_amount = 10,
     .has_range = true},
    {.name = "tire enemies", .timings = {Timing::Orders}, .largest_amount = 12},
    {.name = "cull exhausted", .timings = {Timing::Orders}, .largest_amount = saga::max_figures},
    {.name = "extend range", .timings = {Timing::Orders}, .has_users = true, .has_range = true},
    {.name = "ignore uneven ground", .timings = {Timing::Orders}, .has_users = true},
    {.name = "cancel", .timings = in_reaction},
    {.name = "shorten", .timings = {Timing::EnemyMove}, .largest_amount = 3},
    {.name = "counter activate", .timings = in_reaction, .has_users = true, .has_range = true},
}};

/// One die of a cost: "any", a face, or faces joined by "or".
IdSet<Face> read_die(const Node& node) {
  constexpr std::string_view separator = " or ";
  const std::string_view text = text_of(node);
  if (text == "any") {
    return {Face::Common, Face::Uncommon, Face::Rare};
  }
  IdSet<Face> faces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    const std::string_view word = trimmed(text.substr(start, end - start));
    const std::optional<std::size_t> face = position_in(names_of(saga::face_names), word);
    if (!face) {
      fail(node.place, unknown("die face", word, {"common", "uncommon", "rare", "any"}));
    }
    faces.insert(static_cast<Face>(*face));
    start = end + separator.size();
  }
  return faces;
}

std::vector<Faces> read_payments(const Node& cost) {
  const std::vector<const Node*> dice = items_of(cost);
  if (dice.empty() || dice.size() > most_dice_in_a_cost) {
    fail_kind(cost, fmt::format("a list of 1 to {} dice", most_dice_in_a_cost));
  }
  std::vector<Faces> payments{Faces()};
  for (const Node* die : dice) {
    std::vector<Faces> longer;
    for (const Face face : read_die(*die)) {
      for (Faces payment : payments) {
        payment += Faces(face);
        longer.push_back(payment);
      }
    }
    payments = longer;
  }
  std::ranges::sort(payments, {}, [](Faces payment) {
    return std::pair(payment[Face::Rare], payment[Face::Uncommon]);
  });
  payments.erase(std::unique(payments.begin(), payments.end()), payments.end());
  return payments;
}

IdSet<Timing> read_timings(Fields& block, const EffectForm& form) {
  if (form.timings.size() == 1 && block.find("when") == nullptr) {
    return form.timings;
  }
  Names suitable;
  for (const Timing timing : form.timings) {
    suitable.emplace_back(timing_names[index_of(timing)]);
  }
  IdSet<Timing> timings;
  for (const Node* node : items_of(block.require("when"))) {
    const auto timing =
        static_cast<Timing>(word_of(*node, names_of(timing_names), block.vocabulary()));
    if (!form.timings.contains(timing)) {
      fail(node->place,
           fmt::format("the effect {} cannot be used at {}, only at {}", in_quotes(form.name),
                       in_quotes(node->text), alternatives(suitable)));
    }
    timings.insert(timing);
  }
  if (timings.empty()) {
    fail_kind(block.require("when"), alternatives(suitable));
  }
  return timings;
}

TagSet read_users(Fields& block) {
  const Vocabulary& vocabulary = block.vocabulary();
  TagSet users;
  for (const Node* tag : block.list("units")) {
    users.insert(static_cast<Tag>(word_of(*tag, vocabulary.piece_tags, vocabulary)));
  }
  return users.empty() ? TagSet::everything() : users;
}

void read_boost(Fields& block, Ability& ability) {
  ability.attack_dice = block.whole("attack_dice", 0, 12, 0);
  ability.defence_dice = block.whole("defence_dice", 0, 12, 0);
  ability.one_or_the_other = block.truth("one_or_the_other", false);
  ability.rare_bonus = block.whole("rare_bonus", 0, 12, 0);
  ability.armour = block.whole("armour", -4, 4, 0);
  ability.enemy_armour = block.whole("enemy_armour", -4, 4, 0);
  ability.reroll_misses = block.truth("reroll_misses", false);
  ability.fatigue_after = block.whole("fatigue_after", 0, 4, 0);
  if (ability.one_or_the_other && (ability.attack_dice == 0 || ability.defence_dice == 0)) {
    fail(block.require("one_or_the_other").place,
         R"("one_or_the_other" needs both "attack_dice" and "defence_dice")");
  }
}

Ability read_ability(Fields& block) {
  Ability ability{.name = block.name(),
                  .payments = read_payments(block.require("cost")),
                  .repeatable = block.truth("repeatable", false),
                  .effect = static_cast<Effect>(block.word("effect", names_in(effects)))};
  const EffectForm& form = effects[index_of(ability.effect)];
  ability.timings = read_timings(block, form);
  if (form.has_users) {
    ability.users = read_users(block);
  }
  if (form.largest_amount > 0) {
    ability.amount = block.whole("amount", 1, form.largest_amount);
  }
  if (form.has_range) {
    ability.range = block.length("range", {0, 100});
  }
  if (ability.effect == Effect::Boost) {
    read_boost(block, ability);
  }
  if (ability.effect == Effect::Boost || ability.effect == Effect::Activate) {
    ability.enemy_fatigue = block.whole("enemy_fatigue", 0, 4, 0);
  }
  // Dice that always pay for more dice would make an orders phase without end.
  if (ability.effect == Effect::RollDice && ability.repeatable &&
      std::ranges::any_of(ability.payments, [](Faces dice) { return dice[Face::Rare] == 0; })) {
    block.reject("rolls more dice and is repeatable, so its cost must need a rare face");
  }
  return ability;
}

}  // namespace

void read_battle_board(Fields& file, Scenario& scenario, saga::Warband& warband) {
  for (Fields& block : file.blocks("ability")) {
    Ability ability = read_ability(block);
    const bool enabled = is_enabled(block);
    block.reject_unread();
    if (!enabled) {
      continue;
    }
    if (warband.abilities.size() == saga::max_abilities) {
      block.reject(fmt::format("is one too many: a battle board holds {}", saga::max_abilities));
    }
    ability.rule = declare_rule(scenario, {"ability", ability.name}, block.place());
    for (const Timing timing : ability.timings) {
      warband.timed[timing].insert(static_cast<saga::AbilityId>(warband.abilities.size()));
    }
    warband.abilities.push_back(std::move(ability));
  }
}

}  // namespace evenfield::loader
