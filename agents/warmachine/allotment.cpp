#include "agents/warmachine/allotment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "agents/warmachine/outlook.hpp"
#include "agents/warmachine/thrift.hpp"
#include "sim/systems/warmachine/conduct.hpp"
#include "sim/systems/warmachine/magic.hpp"

namespace evenfield::warmachine {
namespace {

constexpr std::size_t most_weighed = 4;
/// Of the caster, for each point that it gives away and had better have kept.
constexpr float exposure_share = 0.08F;
/// A run that serves no goal, in points of focus.
constexpr float idle_run = 1.3F;
/// What a warjack would gain with no focus, with one, and so on.
using Gains = std::array<float, most_weighed + 1>;

struct Claimant {
  PieceId id;
  Gains gains;
};

/// What going twice as far would do for its goals, or for getting into the fight.
float run_worth(const View& view, PieceId id, const Pursuit& pursuit) {
  return run_price(view.profile(id)) == 0
             ? 0
             : std::max(pursuit.arrived ? 0 : pursuit.slope * view.speed(id),
                        idle_run * essence_worth);
}

/// With nobody at hand, it will spend its turn on lifting a token or on making off with one.
bool is_on_an_errand(const View& view, PieceId id, const Pursuit& pursuit) {
  const bool lifts = pursuit.token != PieceId::None &&
                     within(view.piece(id), view.piece(pursuit.token), view.speed(id));
  return (lifts || (view.is_carrier(id) && pursuit.pull > 0 && !pursuit.arrived)) &&
         view.enemies_at_hand(id).empty();
}

Gains gains_of(const Context& context, PieceId id) {
  const View& view = context.view;
  const Sheet& own = context.sheet(id);
  // One that is down spends its first point on getting up.
  const std::size_t first = view.model(id).is_down ? 1 : 0;
  Gains gains{};
  Outlook outlook;
  const Pursuit pursuit = context.goals.pursue(view.field(), id, view.piece(id).at,
                                               std::max(stride_of(view, id), 1.0F), outlook);
  if (const PieceId enemy =
          is_on_an_errand(view, id, pursuit) ? PieceId::None : likeliest_target(context, id);
      enemy != PieceId::None) {
    const Length apart = gap(view.piece(id), view.piece(enemy));
    const Guard& guard = context.sheet(enemy).guard;
    const int price = apart > own.walk_threat ? 1 : 0;
    for (std::size_t focus = first;
         focus < std::min(gains.size(), static_cast<std::size_t>(view.numbers().most_focus) + 1);
         ++focus) {
      const auto purse = static_cast<int>(focus - first);
      const Forecast harm =
          apart > own.charge_threat
              ? forecast_shots(attempt_of(own.shot, guard, false), *own.gun, purse)
          : purse < price ? Forecast{}
                          : forecast_melee(own.blows, guard, purse - price, price > 0);
      gains[focus] = context.worth_of(enemy, harm);
    }
  }
  gains[first] += static_cast<float>(first);
  gains[first + 1] = std::max(gains[first + 1], run_worth(view, id, pursuit));
  return gains;
}

/// `use` and `exposure` are for each point.
[[gnu::cold]] Note explain_grant(const View& view, PieceId jack, int points, int left, float use,
                                 float exposure) {
  return {fmt::format("Who gets focus, with {} left", left),
          {fmt::format("gives {} to {}", points, view.piece(jack).name),
           {jack},
           {{"what it could do with each point", use},
            {"the caster is left more exposed", -exposure},
            {"what the caster could do with it", -essence_worth}}}};
}

/// Gives out focus where a point does most, while that is more than the caster would do with it.
void allot_focus(const Context& context, int focus, int camp, Allotment& allotment) {
  const View& view = context.view;
  FixedList<Claimant, max_models> jacks;
  for (const PieceId id : context.friends()) {
    const Model& model = view.model(id);
    if (model.profile->kind == Kind::Warjack && view.is_in_control(id) &&
        !model.crippled.contains(Part::Cortex) && !model.is_stationary()) {
      jacks.push_back({id, gains_of(context, id)});
    }
  }
  const int most = std::min(view.numbers().most_focus, static_cast<int>(most_weighed));
  const float dear = context.value(context.caster()).death * exposure_share;
  while (focus > 0) {
    struct Grant {
      PieceId id;
      int points;
    };
    Best<Grant> best(context.judgement, {PieceId::None, 0}, 0);
    for (const Claimant& jack : jacks) {
      const int given = allotment.points[jack.id];
      for (int more = 1; given + more <= most && more <= focus; ++more) {
        const int total = given + more;
        const float use = jack.gains[static_cast<std::size_t>(total)] -
                          jack.gains[static_cast<std::size_t>(given)];
        const float exposure =
            dear * static_cast<float>(std::clamp(camp - (focus - more), 0, more));
        const auto points = static_cast<float>(more);
        best.consider({jack.id, more}, (use - exposure) / points - essence_worth, [&] {
          return explain_grant(view, jack.id, more, focus, use / points, exposure / points);
        });
      }
    }
    if (best.option().id == PieceId::None) {
      break;
    }
    allotment.points[best.option().id] += static_cast<std::uint8_t>(best.option().points);
    focus -= best.option().points;
    if (view.model(best.option().id).is_down) {
      allotment.rising.insert(best.option().id);
    }
  }
}

/// Takes fury first from the beasts that are nearest to a frenzy, and returns what the warlock then
/// has.
int leach(const Context& context, Allotment& allotment) {
  const View& view = context.view;
  const PieceId warlock = context.caster();
  int held = view.model(warlock).essence;
  const int most = view.profile(warlock).essence;
  for (; held < most; ++held) {
    PieceId wildest = PieceId::None;
    float worst = 0;
    for (const PieceId id : context.friends()) {
      const int fury = view.model(id).essence - allotment.points[id];
      if (view.profile(id).kind != Kind::Warbeast || fury == 0 || !view.is_in_control(id)) {
        continue;
      }
      const float risk = hit_chance(2, view.profile(id).threshold - fury + 1) *
                         (1 + view.profile(id).points) / static_cast<float>(fury);
      wildest = risk > worst ? id : wildest;
      worst = std::max(worst, risk);
    }
    if (wildest == PieceId::None) {
      break;
    }
    ++allotment.points[wildest];
  }
  for (const PieceId id : context.friends()) {
    if (view.profile(id).kind == Kind::Warbeast && view.model(id).is_down) {
      allotment.rising.insert(id);
    }
  }
  // Fury for wounds is worth it only to a healthy warlock who has next to none.
  const int wounds = view.model(warlock).marked.size() < 6 && view.piece(warlock).wounds_left > 6
                         ? std::max(std::min(most, 2) - held, 0)
                         : 0;
  allotment.points[warlock] = static_cast<std::uint8_t>(wounds);
  return held + wounds;
}

}  // namespace

Allotment choose_allotment(const Context& context, int wanted_camp) {
  const View& view = context.view;
  const PieceId caster = context.caster();
  const Profile& profile = view.profile(caster);
  Allotment allotment;
  int held = profile.kind == Kind::Warlock ? leach(context, allotment) : view.model(caster).essence;
  if (view.model(caster).is_down && held > 0) {
    allotment.rising.insert(caster);
    --held;
  }
  const int camp = std::min(wanted_camp, held);
  for (const SpellId id : IdRange<SpellId>(profile.spells.size())) {
    const Spell& spell = profile.spells[index_of(id)];
    const PieceId bearer = spell.upkeep ? bearer_of(view, context.seat, spell) : PieceId::None;
    if (bearer != PieceId::None &&
        held > (bearer == caster ? 0 : std::min(camp, profile.essence - 2))) {
      allotment.upkept.insert(id);
      --held;
    }
  }
  if (profile.kind == Kind::Warcaster) {
    allot_focus(context, held, camp, allotment);
  }
  return allotment;
}

}  // namespace evenfield::warmachine
