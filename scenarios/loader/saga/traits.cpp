#include "scenarios/loader/saga/traits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/loader/parameter_block.hpp"

namespace evenfield::loader {
namespace {

struct TraitKey {
  std::string_view name;
  Type type;
  Range range;
  std::string_view help;
};

constexpr Range bonus = whole_from(-4, 4);

/// In the order of `Trait`.
constexpr std::array<TraitKey, trait_count> keys{{
    {"armour", Type::Number, whole_from(2, 6), "The roll needed to hit"},
    {"melee_dice", Type::Number, {0, 10}, "Melee dice for each figure"},
    {"shooting_dice", Type::Number, {0, 10}, "Shooting dice for each figure"},
    {"slaughter_points", Type::Number, {0, 20}, "Slaughter points for each figure"},
    {"fatigue_limit", Type::Number, whole_from(1, 10), "The fatigue that exhausts a unit"},
    {"saga_dice", Type::Number, whole_from(0, 6), "Saga dice that a unit generates"},
    {"base", Type::Number, {0.5, 3}, "Diameter of a circle with the area of one base"},
    {"ranks", Type::Number, whole_from(1, 12), "Ranks that fight in a melee"},
    {"range", Type::Number, {0, 100}, "Shooting range"},
    {"move", Type::Word, {}, "The length of a move"},
    {"shoots_after_moving", Type::Truth, {}, "A free shot after a move that does not engage"},
    {"tires_in_uneven_ground", Type::Truth, {}, "A fatigue for ending a move in uneven ground"},
    {"bodyguard", Type::Truth, {}, "Figures may fall in the warlord's place"},
    {"wounds", Type::Number, whole_from(1, 50),
     "Unsaved hits that it takes to kill a single figure"},
    {"ignores_hits", Type::Number, whole_from(0, 10), "Unsaved hits that a single figure ignores"},
    {"ignores_once", Type::Truth, {}, "It ignores so many in the game, not in each combat"},
    {"defence_dice", Type::Number, whole_from(0, 12), "Extra defence dice in every combat"},
    {"road_move", Type::Word, {}, "The length of a move wholly along a road"},
    {"whole_base_on_road",
     Type::Truth,
     {},
     "All of its base must be on the road, not just the middle"},
    {"avoids_uneven_ground", Type::Truth, {}, "It never enters uneven ground"},
    {"held_by_enemies", Type::Truth, {}, "It cannot move from within VS of an enemy"},
    {"immune", Type::Truth, {}, "No ability affects it, but for a common activation"},
    {"gives_dice_after_leaving", Type::Truth, {}, "It generates Saga dice after leaving the table"},
    {"armour_bonus", Type::Number, bonus, "Added to armour"},
    {"melee_armour_bonus", Type::Number, bonus, "Added to armour in melee"},
    {"shooting_armour_bonus", Type::Number, bonus, "Added to armour when shot at"},
    {"melee_to_hit", Type::Number, bonus, "Added to melee attack rolls"},
    {"target_armour", Type::Number, bonus, "Added to the armour of what is shot at"},
}};

ParameterValue read_value(Fields& block, const TraitKey& key) {
  switch (key.type) {
    case Type::Number:
      return block.number(key.name, key.range);
    case Type::Truth:
      return block.truth(key.name, false);
    default:
      return std::string(band_names[block.word(key.name, names_of(band_names))]);
  }
}

double as_number(const ParameterValue& value) {
  if (const auto* band = std::get_if<std::string>(&value)) {
    return static_cast<double>(*position_in(names_of(band_names), *band));
  }
  if (const bool* truth = std::get_if<bool>(&value)) {
    return *truth ? 1 : 0;
  }
  return std::get<double>(value);
}

}  // namespace

Names trait_keys() { return names_in(keys); }

Type type_of_trait(std::string_view key) {
  return std::ranges::find(keys, key, &TraitKey::name)->type;
}

Traits read_traits(Fields& block) {
  Traits traits;
  for (const Trait trait : IdRange<Trait>(trait_count)) {
    const TraitKey& key = keys[index_of(trait)];
    if (block.find(key.name) != nullptr) {
      traits[trait] = as_number(read_value(block, key));
    }
  }
  return traits;
}

Traits declare_traits(Fields& block, const std::string& owner) {
  Traits traits;
  for (const Trait trait : IdRange<Trait>(trait_count)) {
    const TraitKey& key = keys[index_of(trait)];
    if (block.find(key.name) == nullptr) {
      continue;
    }
    const Parameter parameter{.name = fmt::format("{}.{}", owner, key.name),
                              .group = Parameter::Group::System,
                              .default_value = read_value(block, key),
                              .min = key.range.min,
                              .max = key.range.max,
                              .whole = key.range.whole,
                              .choices = key.type == Type::Word ? names_of(band_names) : Names{},
                              .help = std::string(key.help)};
    traits[trait] = as_number(declare(block.vocabulary(), parameter, block.place()));
  }
  return traits;
}

void require_class_traits(Fields& block, bool is_single_figure) {
  for (const Trait trait : IdRange<Trait>(index_of(Trait::Base) + 1)) {
    block.require(keys[index_of(trait)].name);
  }
  if (!is_single_figure) {
    block.require("ranks");
  }
  block.require("move");
}

void lay_over(Traits& traits, const Traits& more) {
  for (const Trait trait : IdRange<Trait>(trait_count)) {
    if (more[trait]) {
      const double earlier = trait >= Trait::ArmourBonus ? traits[trait].value_or(0) : 0;
      traits[trait] = earlier + *more[trait];
    }
  }
}

saga::Profile profile_from(const Traits& traits) {
  const auto real = [&](Trait trait) { return static_cast<float>(traits[trait].value_or(0)); };
  const auto whole = [&](Trait trait) { return static_cast<int>(real(trait)); };
  const int armour = whole(Trait::Armour) + whole(Trait::ArmourBonus);
  return {.melee_armour = armour + whole(Trait::MeleeArmourBonus),
          .shooting_armour = armour + whole(Trait::ShootingArmourBonus),
          .melee_dice = real(Trait::MeleeDice),
          .shooting_dice = real(Trait::ShootingDice),
          .slaughter_points = real(Trait::SlaughterPoints),
          .fatigue_limit = whole(Trait::FatigueLimit),
          .saga_dice = whole(Trait::SagaDice),
          .melee_to_hit = whole(Trait::MeleeToHit),
          .move = static_cast<saga::Band>(whole(Trait::Move)),
          .base = real(Trait::Base),
          .ranks = std::max(whole(Trait::Ranks), 1),
          .range = real(Trait::Range),
          .target_armour = whole(Trait::TargetArmour),
          .shoots_after_moving = whole(Trait::ShootsAfterMoving) != 0,
          .tires_in_uneven_ground = whole(Trait::TiresInUnevenGround) != 0,
          .bodyguard = whole(Trait::Bodyguard) != 0,
          .wounds = std::max(whole(Trait::Wounds), 1),
          .ignores_hits = whole(Trait::IgnoresHits),
          .ignores_once = whole(Trait::IgnoresOnce) != 0,
          .defence_dice = whole(Trait::DefenceDice),
          .road_move = traits[Trait::RoadMove]
                           ? std::optional(static_cast<saga::Band>(whole(Trait::RoadMove)))
                           : std::nullopt,
          .whole_base_on_road = whole(Trait::WholeBaseOnRoad) != 0,
          .avoids_uneven_ground = whole(Trait::AvoidsUnevenGround) != 0,
          .held_by_enemies = whole(Trait::HeldByEnemies) != 0,
          .immune = whole(Trait::Immune) != 0,
          .gives_dice_after_leaving = whole(Trait::GivesDiceAfterLeaving) != 0};
}

void finish_profile(Fields& block, Names tags, saga::Profile& profile) {
  if (profile.figures > 1 && (profile.wounds > 1 || profile.ignores_hits > 0)) {
    block.reject(R"(has several figures, and "wounds" and "ignores_hits" are for a single one)");
  }
  for (const Node* tag : block.list("tags")) {
    declare_piece_tag(block.vocabulary(), text_of(*tag), tag->place);
    tags.push_back(tag->text);
  }
  if (!contains(tags, "mounted")) {
    tags.emplace_back("foot");
  }
  if (profile.range > 0) {
    tags.emplace_back("missile");
  }
  if (profile.saga_dice > 0) {
    tags.emplace_back("gives_dice");
  }
  for (const std::string& tag : tags) {
    profile.tags.insert(declare_piece_tag(block.vocabulary(), tag, block.place()));
  }
}

}  // namespace evenfield::loader
