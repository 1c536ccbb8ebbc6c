#include "scenarios/loader/warmachine/army_file.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "scenarios/loader/parameter_block.hpp"
#include "scenarios/loader/system_support.hpp"
#include "scenarios/loader/warmachine/arms.hpp"

namespace evenfield::loader {
namespace {

using warmachine::DamageTrack;
using ModelKind = warmachine::Kind;
using ModelProfile = warmachine::Profile;

DamageTrack read_grid(const Node& rows) {
  constexpr std::string_view letters = "LRMCA";
  constexpr std::size_t most_rows = 10;
  if (rows.kind != Node::Kind::List || rows.items.empty() || rows.items.size() > most_rows) {
    fail_kind(rows, fmt::format("a list of 1 to {} rows, from the top", most_rows));
  }
  DamageTrack track;
  for (const Node& row : rows.items) {
    const std::string& boxes = text_of(row);
    if (boxes.size() != DamageTrack::column_count ||
        boxes.find_first_not_of("x.LRMCA") != std::string::npos) {
      fail_kind(row, "six letters a row: x for no box, a full stop for hull, or L, R, M, C or A");
    }
    for (std::size_t column = 0; column < boxes.size(); ++column) {
      if (boxes[column] != 'x') {
        track.add_box(static_cast<int>(column),
                      boxes[column] == '.'
                          ? warmachine::Part::None
                          : static_cast<warmachine::Part>(letters.find(boxes[column])));
      }
    }
  }
  if (track.all.empty()) {
    fail(rows.place, "the grid has no boxes");
  }
  return track;
}

DamageTrack read_track(Fields& block, ModelKind kind) {
  if (kind == ModelKind::Warjack) {
    return read_grid(block.require("grid"));
  }
  if (kind != ModelKind::Warbeast) {
    return DamageTrack::row(block.whole("boxes", 1, DamageTrack::most_boxes,
                                        kind >= ModelKind::Solo ? std::optional(1) : std::nullopt));
  }
  const Node& spiral = block.require("spiral");
  std::array<int, 3> aspects{};
  if (spiral.kind != Node::Kind::List || spiral.items.size() != aspects.size()) {
    fail_kind(spiral, "the boxes of Mind, Body and Spirit, as in [8, 12, 10]");
  }
  for (std::size_t aspect = 0; aspect < aspects.size(); ++aspect) {
    aspects[aspect] =
        static_cast<int>(number_of(spiral.items[aspect], whole_from(2, 21), block.vocabulary()));
  }
  return DamageTrack::spiral(aspects);
}

void read_stat_line(Fields stats, ModelProfile& profile) {
  using warmachine::Stat;
  constexpr int highest = 30;
  for (const Stat stat : IdRange<Stat>(index_of(Stat::MeleeDamage))) {
    const bool is_optional = stat == Stat::Command && profile.kind == ModelKind::Warjack;
    profile.stats[stat] = stats.whole(warmachine::stat_names[index_of(stat)], 1, highest,
                                      is_optional ? std::optional(1) : std::nullopt);
  }
  for (const Stat deed : {Stat::MayRun, Stat::MayCharge, Stat::MayShoot, Stat::MayCast}) {
    profile.stats[deed] = 1;
  }
  if (profile.is_caster() || profile.kind == ModelKind::Warbeast) {
    profile.essence = stats.whole(profile.kind == ModelKind::Warcaster ? "FOCUS" : "FURY", 1, 12);
  }
  if (profile.kind == ModelKind::Warbeast) {
    profile.threshold = stats.whole("THR", 1, highest);
  }
  stats.reject_unread();
}

void tag_model(Fields& block, ModelProfile& profile) {
  Names tags{std::string(warmachine::kind_names[index_of(profile.kind)]),
             std::string(warmachine::base_names[index_of(profile.base)])};
  const auto tag_if = [&](bool holds, const char* tag) {
    if (holds) {
      tags.emplace_back(tag);
    }
  };
  tag_if(profile.is_caster(), "caster");
  tag_if(!profile.is_jack_or_beast(), "warrior");
  tag_if(profile.has(warmachine::Ability::AdvanceDeployment), "advance_deployment");
  tag_if(!profile.is_jack_or_beast() && profile.stats[warmachine::Stat::Command] <= 1,
         "low_command");
  for (const Node* tag : block.list("tags")) {
    tags.push_back(text_of(*tag));
  }
  for (const std::string& tag : tags) {
    profile.tags.insert(declare_piece_tag(block.vocabulary(), tag, block.place()));
  }
}

class ArmyReader {
 public:
  ArmyReader(Fields& file, const WarmachineSystem& system)
      : file_(file), numbers_(system.numbers), spells_(system.spells) {
    read_spells(file, spells_);
  }

  warmachine::Army read(const std::string& name) {
    army_.name = name;
    for (Fields& block : file_.blocks("model")) {
      read_entry(block);
    }
    if (!caster_) {
      file_.reject(R"(needs a caster: a [[model]] with type = "warcaster" or "warlock")");
    }
    for (const ModelProfile& profile : army_.models) {
      if (profile.kind ==
          (caster_ == ModelKind::Warcaster ? ModelKind::Warbeast : ModelKind::Warjack)) {
        file_.reject(fmt::format("has a {}, who cannot lead {}",
                                 warmachine::kind_names[index_of(*caster_)],
                                 in_quotes(profile.name)));
      }
    }
    army_.points += std::max(battlegroup_points_, 0);
    return army_;
  }

 private:
  void read_arms(Fields& block, ModelProfile& profile) const {
    for (Fields& weapon : block.blocks("weapon")) {
      const auto count =
          static_cast<std::size_t>(weapon.whole("count", 1, warmachine::max_weapons, 1));
      profile.weapons.insert(
          profile.weapons.end(), count,
          read_weapon(weapon, profile.stats[warmachine::Stat::Strength], numbers_));
      if (profile.weapons.size() > warmachine::max_weapons) {
        weapon.reject(
            fmt::format("is one too many: a model has at most {}", warmachine::max_weapons));
      }
      if (profile.weapons.back().mode == warmachine::Weapon::Mode::Melee) {
        profile.melee_range = std::max(profile.melee_range, profile.weapons.back().range);
      }
    }
    for (Fields& surge :
         profile.is_jack_or_beast() ? block.blocks("surge") : std::vector<Fields>{}) {
      profile.surges.push_back(read_surge(surge));
    }
  }

  void read_magic(Fields& block, ModelProfile& profile) const {
    Names names;
    for (const warmachine::Spell& spell : spells_) {
      names.push_back(spell.bolt.name);
    }
    for (const Node* spell : block.list("spells")) {
      if (profile.spells.size() == warmachine::max_spells) {
        fail(spell->place, fmt::format("a caster has at most {} spells", warmachine::max_spells));
      }
      profile.spells.push_back(spells_[word_of(*spell, names, block.vocabulary())]);
    }
    if (const Node* feat = block.find("feat")) {
      profile.feat = read_feat(block.table(*feat));
    }
  }

  [[nodiscard]] ModelProfile read_model(Fields& block) const {
    ModelProfile profile{
        .name = block.name(),
        .kind = static_cast<ModelKind>(block.word("type", names_of(warmachine::kind_names))),
        .base = static_cast<warmachine::Base>(block.word("base", names_of(warmachine::base_names))),
        .entry = entries_};
    profile.radius = numbers_.base_radius[profile.base];
    read_stat_line(block.table(block.require("stats")), profile);
    profile.track = read_track(block, profile.kind);
    for (const Node* ability : block.list("abilities")) {
      profile.abilities.insert(static_cast<warmachine::Ability>(
          word_of(*ability, names_of(warmachine::ability_names), block.vocabulary())));
    }
    read_arms(block, profile);
    if (profile.is_caster()) {
      read_magic(block, profile);
    } else if (profile.kind == ModelKind::Solo) {
      profile.tends_within = block.length("tends_beasts_within", {0, 24}, 0);
    }
    tag_model(block, profile);
    return profile;
  }

  void read_entry(Fields& block) {
    ModelProfile profile = read_model(block);
    const int count = profile.is_caster() ? 1 : block.whole("count", 1, 20, 1);
    const int points = block.whole(profile.is_caster() ? "grants" : "points", 0, 100);
    const bool is_in = is_enabled(block);
    block.reject_unread();
    if (!is_in) {
      return;
    }
    if (profile.is_caster() && std::exchange(caster_, profile.kind)) {
      block.reject("is a second caster; a force has one");
    }
    const int cost =
        profile.is_caster() ? -points : points * (profile.kind == ModelKind::Trooper ? 1 : count);
    (profile.kind <= ModelKind::Warbeast ? battlegroup_points_ : army_.points) += cost;
    profile.points = static_cast<float>(std::max(cost, 0)) / static_cast<float>(count);
    for (int number = 1; number <= count; ++number) {
      profile.name = count == 1 ? block.name() : fmt::format("{} {}", block.name(), number);
      army_.models.push_back(profile);
    }
    if (army_.models.size() > warmachine::max_models) {
      block.reject(
          fmt::format("is one too many: a game has at most {} models", warmachine::max_models));
    }
    ++entries_;
  }

  Fields& file_;
  const warmachine::Numbers& numbers_;
  std::vector<warmachine::Spell> spells_;
  warmachine::Army army_;
  std::optional<ModelKind> caster_;
  int battlegroup_points_ = 0;  ///< Less those that the caster grants, which buy nothing else.
  std::uint8_t entries_ = 0;
};

}  // namespace

warmachine::Army read_army(Fields& file, const std::string& name, const WarmachineSystem& system) {
  require_system(file, "warmachine");
  file.allow_only({"title", "description", "caveats", "spell", "model"});
  return ArmyReader(file, system).read(name);
}

}  // namespace evenfield::loader
