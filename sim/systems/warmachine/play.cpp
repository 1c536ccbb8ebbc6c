#include "sim/systems/warmachine/play.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/referee/modifiers.hpp"

namespace evenfield::warmachine {
namespace {

void add_bonus(Model& model, const Stats& bonus) {
  for (const Stat stat : IdRange<Stat>(stat_names.size())) {
    model.stats[stat] += bonus[stat];
  }
  model.is_slowed = model.is_slowed || bonus[Stat::Speed] < 0;
}

void apply_scenario_modifiers(const View& view, PieceId id, Model& model) {
  for (const Stat stat : IdRange<Stat>(stat_count)) {
    const ModifiedStat modified =
        modified_stat(view.scenario(), view.field(), id, static_cast<StatId>(stat),
                      static_cast<float>(model.stats[stat]));
    model.stats[stat] = static_cast<int>(std::floor(modified.value + 0.5F));
    model.is_slowed = model.is_slowed || (stat == Stat::Speed && modified.penalised &&
                                          view.rules().options.penalty_bars_charge);
  }
}

TagSet tags_of(const View& view, PieceId id) {
  const Model& model = view.model(id);
  TagSet tags = model.profile->tags;
  const auto note = [&](Condition condition, bool holds) {
    if (holds) {
      tags.insert(static_cast<Tag>(condition));
    }
  };
  const int fists = view.working_fists(id);
  note(Condition::Fist, fists > 0);
  note(Condition::TwoFists, fists > 1);
  note(Condition::KnockedDown, model.is_down);
  note(Condition::Stationary, model.is_stationary());
  note(model.profile->kind == Kind::Warjack ? Condition::Inert : Condition::Wild,
       model.is_masterless);
  note(Condition::Fleeing, view.squad_of(id).is_fleeing);
  return tags;
}

}  // namespace

Faces Play::roll(int dice) {
  Faces faces;
  while (std::ssize(faces) < dice) {
    faces.push_back(d6());
  }
  return faces;
}

int sum_of(const Faces& faces) { return std::accumulate(faces.begin(), faces.end(), 0); }

void Play::refresh(PieceId id) {
  Model& changed = edit(id);
  edit_board().set_tags(id, tags_of(*this, id));
  ++changed.revision.stats;
  changed.stats = changed.profile->stats;
  changed.is_slowed = false;
  int& defence = changed.stats[Stat::Defence];
  if (changed.is_helpless() || changed.crippled.contains(Part::Movement)) {
    defence = std::min(
        defence, changed.is_helpless() ? numbers().helpless_defence : numbers().crippled_defence);
  }
  if (const Spell* spell = squad_of(id).enchantment) {
    add_bonus(changed, *spell->upkeep);
  }
  if (changed.surge != nullptr) {
    add_bonus(changed, changed.surge->bonus);
  }
  if (rules().modifiers_drift || is_carrier(id)) {
    apply_scenario_modifiers(*this, id, changed);
  }
  for (const Stat stat : IdRange<Stat>(index_of(Stat::MeleeDamage))) {
    changed.stats[stat] =
        std::max(changed.stats[stat], stat == Stat::Defence ? numbers().helpless_defence : 1);
  }
}

void Play::knock_down(PieceId id) {
  if (!is_alive(id) || model(id).is_down) {
    return;
  }
  edit(id).is_down = true;
  edit(id).stays_down = owner(id) == field().clock.active;
  edit_board().set_prone(id, true);
  refresh(id);
  tell(id, "is knocked down");
}

void Play::stand_up(PieceId id) {
  edit(id).is_down = false;
  edit_board().set_prone(id, false);
  refresh(id);
  tell(id, "stands up");
}

}  // namespace evenfield::warmachine
