#include "agents/flames/barrages.hpp"

#include "agents/flames/odds.hpp"
#include "sim/systems/flames/artillery.hpp"
#include "sim/systems/flames/sight.hpp"

namespace evenfield::flames {
namespace {

constexpr int targets_weighed = 3;

float chance_of_a_hit(int need, int guns) {
  const float once = chance_of_roll(need);
  if (guns <= most_guns_of_a_weak_battery) {
    return square(once);
  }
  return guns >= fewest_guns_of_a_strong_battery ? 1 - square(1 - once) : once;
}

float chance_to_kill_by_shell(const View& view, TeamId id, const Barrage& barrage) {
  if (const std::optional<Armour>& armour = view.type(id).armour) {
    return chance_to_kill(view, view.type(id), barrage.anti_tank + armour->front - armour->top,
                          barrage.firepower, {});
  }
  const bool is_dug_in = view.platoon(id.platoon).dug_in.contains(id.member);
  const int save = view.save(id) + (is_dug_in ? 0 : view.ground_under(id).tree_bursts);
  return (1 - chance_of_roll(save)) *
         (view.is_bulletproof(id) ? chance_of_roll(barrage.firepower) : 1);
}

/// That the battery ranges in, and the chance that a team under the template is then hit.
std::pair<float, float> chances_of(const View& view, PieceId battery, const Mission& mission) {
  const float seen = chance_of_roll(mission.sight_needs);
  float ranged = 0;
  float hits = 0;
  for (const bool is_seen : {true, false}) {
    float trying = is_seen ? seen : (mission.may_be_unseen ? 1 - seen : 0);
    const float each = chance_of_roll(ranging_need(view, mission, is_seen));
    for (int attempt = 0; attempt < view.numbers().ranging_attempts && trying > 0; ++attempt) {
      ranged += trying * each;
      hits +=
          trying * each * chance_of_a_hit(view.skill_test(battery) + attempt, mission.guns.size());
      trying *= 1 - each;
    }
  }
  return {ranged, ranged > 0 ? hits / ranged : 0};
}

float worth_of(const Context& context, PieceId battery, const Mission& mission) {
  const auto [ranged, hit] = chances_of(context.view, battery, mission);
  return ranged *
         shelling_worth(context, usual_template(context.view, mission.aim), *mission.barrage, hit);
}

/// Lists the bombardments that are worth a closer look.
template <class Visit>
class TargetFinder {
 public:
  TargetFinder(const Context& context, PieceId battery, int wanted, Visit visit)
      : context_(context), view_(context.view), battery_(battery), wanted_(wanted), visit_(visit) {}

  void run() {
    const Platoon& battery = view_.platoon(battery_);
    const PlatoonSet spotters = spotters_for(view_, battery_);
    try_platoons(spotters);
    if (battery.ranged_in_round == view_.field().clock.round - 1 &&
        has_enemies(battery.ranged_on)) {
      for (const PieceId spotter : spotters) {
        if (offer({.verb = Verb::Repeat, .spotter = spotter}) && view_.options().any_leader_spots) {
          break;
        }
      }
    }
    for (const PieceId marker : view_.side(context_.seat).markers) {
      if (view_.piece(marker).on_table() && has_enemies(view_.piece(marker).at)) {
        try_marker(marker);
      }
    }
  }

 private:
  [[nodiscard]] bool has_enemies(Point aim) const {
    return view_.near(context_.reading.enemies, {aim}, view_.numbers().template_side)
        .any_of([&](PieceId id) { return !under_template(view_, id, aim).empty(); });
  }

  bool offer(Action action) {
    action.platoon = battery_;
    const std::optional<Mission> mission = plan_mission(view_, action);
    if (mission) {
      visit_(action, worth_of(context_, battery_, *mission));
    }
    return mission.has_value();
  }

  void try_marker(PieceId marker) {
    PieceId watcher = PieceId::None;
    int least = impossible;
    for (const PieceId id : context_.reading.own) {
      const int needs = least > 0 && view_.is(id, Mark::Platoon)
                            ? sight(view_, view_.base(view_.leader(id)),
                                    sign_of_marker(view_, view_.piece(marker).at))
                                  .needs
                            : impossible;
      if (needs < least) {
        least = needs;
        watcher = id;
      }
    }
    if (watcher != PieceId::None) {
      offer({.verb = Verb::BombardMarker, .target = marker, .spotter = watcher});
    }
  }

  /// At a glance, in no unit.
  [[nodiscard]] float promise_of(PieceId enemy) const {
    constexpr float most_under_a_template = 4;
    constexpr float if_armoured = 0.1F;
    constexpr float if_bulletproof = 0.1F;
    constexpr float otherwise = 0.4F;
    const Sheet& sheet = context_.sheet(enemy);
    const float frailty =
        sheet.common->armour ? if_armoured : (sheet.is_bulletproof ? if_bulletproof : otherwise);
    return std::min(sheet.teams, most_under_a_template) * sheet.team_worth * frailty +
           (view_.platoon(enemy).is_pinned ? 0 : 2 * sheet.pin_worth);
  }

  void try_platoons(PlatoonSet spotters) {
    struct Target {
      float promise;
      PieceId id;
    };
    FixedList<Target, max_platoons> targets;
    for (const PieceId enemy : context_.reading.enemies) {
      targets.push_back({promise_of(enemy), enemy});
    }
    for (int found = 0; found < wanted_ && !targets.empty(); targets.pop_back()) {
      Target& next = *std::ranges::max_element(targets, {}, &Target::promise);
      found += try_platoon(std::exchange(next, targets.back()).id, spotters) ? 1 : 0;
    }
  }

  /// Returns whether it can be bombarded.
  bool try_platoon(PieceId enemy, PlatoonSet spotters) {
    bool is_open = false;
    const Options& options = view_.options();
    for (const PieceId spotter : spotters) {
      const Base viewer = view_.base(view_.leader(spotter));
      const bool may_guess = (options.anybody_spots_unseen || view_.is(spotter, Mark::Observer)) &&
                             within(viewer, view_.circle(enemy), options.unseen_spotting_range);
      const Base middle{context_.sheet(enemy).centre, context_.sheet(enemy).spread};
      if (!may_guess && !sight(view_, viewer, {middle, true}).is_possible()) {
        continue;
      }
      if (const std::optional<MemberId> member = safe_aiming_team(
              context_, enemy, viewer, may_guess ? options.unseen_spotting_range : endless)) {
        const Action action{
            .verb = Verb::Bombard, .target = enemy, .aiming_team = *member, .spotter = spotter};
        is_open = offer(action) || is_open;
      }
      // Where everybody may spot, the first who can will do.
      if (options.any_leader_spots) {
        break;
      }
    }
    return is_open;
  }

  const Context& context_;
  const View& view_;
  PieceId battery_;
  int wanted_;  ///< Bombardments of platoons, beyond which it looks no further.
  Visit visit_;
};

template <class Visit>
void find_targets(const Context& context, PieceId battery, int wanted, Visit visit) {
  if (!ready_guns(context.view, battery).empty()) {
    TargetFinder<Visit>(context, battery, wanted, visit).run();
  }
}

}  // namespace

float shelling_worth(const Context& context, const Template& area, const Barrage& barrage,
                     float hit) {
  const View& view = context.view;
  float worth = 0;
  for (const PieceId enemy :
       view.near(context.reading.enemies, {area.aim}, distance({}, area.half_size))) {
    float unscathed = 1;
    for (const MemberId member : under_template(view, enemy, area)) {
      if (!view.ground_under({enemy, member}).shelters) {
        worth += hit * chance_to_kill_by_shell(view, {enemy, member}, barrage) *
                 context.sheet(enemy).team_worth;
        unscathed *= 1 - hit;
      }
    }
    worth += view.platoon(enemy).is_pinned ? 0 : (1 - unscathed) * context.sheet(enemy).pin_worth;
  }
  return worth;
}

std::optional<MemberId> safe_aiming_team(const Context& context, PieceId enemy, Base spotter,
                                         Length range) {
  const View& view = context.view;
  const Length margin = view.numbers().danger_close;
  const PlatoonSet friends =
      view.near(context.reading.own, view.circle(enemy), margin + view.numbers().template_side);
  std::optional<MemberId> best;
  float least = endless;
  for (const MemberId member : view.teams(enemy)) {
    const Base base = view.base({enemy, member});
    const float off_centre = distance_squared(base.at, context.sheet(enemy).centre);
    const auto is_endangered = [&](PieceId id) {
      return !under_template(view, id, base.at, margin).empty();
    };
    if (off_centre < least && within(spotter, base, range) && !friends.any_of(is_endangered)) {
      least = off_centre;
      best = member;
    }
  }
  return best;
}

std::optional<Action> choose_bombardment(const Context& context, PieceId battery) {
  Shortlist shortlist(context, "What {} bombards", battery);
  find_targets(context, battery, targets_weighed, [&](const Action& action, float worth) {
    shortlist.consider(action, {{"kills and pinning", worth}});
  });
  return shortlist.has_option() ? std::optional(shortlist.choice()) : std::nullopt;
}

float bombardment_worth(const Context& context, PieceId battery) {
  float best = 0;
  find_targets(context, battery, 1,
               [&](const Action& /*action*/, float worth) { best = std::max(best, worth); });
  return best;
}

}  // namespace evenfield::flames
