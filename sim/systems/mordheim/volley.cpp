#include "sim/systems/mordheim/volley.hpp"

#include <algorithm>
#include <utility>

#include "sim/systems/mordheim/charts.hpp"
#include "sim/systems/mordheim/shooting.hpp"

namespace evenfield::mordheim {
namespace {

struct Victim {
  PieceId id;
  Aim aim;
  int lot;  ///< Settles a tie.
};

FixedList<Victim, max_pieces> nearest_first(Play& play, const Volley& volley) {
  const State& state = play.state();
  const Openings openings = openings_of(play.board(), volley);
  ModelSet targets = (state.present - state.aboard) | state.vehicles;
  if (volley.spares_the_engaged) {
    targets = (targets & (state.standing | state.vehicles)) - state.engaged;
  }
  FixedList<Victim, max_pieces> victims;
  if (std::exchange(play.edit().last_volley, &volley) != &volley) {
    play.edit().aims = {};
  }
  for (const PieceId id : targets) {
    KnownAim& known = play.edit().aims[id];
    known = aim_at(play, volley, openings, play.piece(id).at, id, state.hidden.contains(id), known);
    if (known.aim) {
      victims.push_back({id, *known.aim, play.below(1'000'000)});
    }
  }
  std::ranges::sort(victims, {},
                    [](const Victim& one) { return std::tuple(one.aim.range, one.lot, one.id); });
  return victims;
}

}  // namespace

Openings openings_of(const Board& board, const Volley& volley) {
  Openings openings;
  for (const Feature& feature : board.terrain()) {
    for (const Edge wall : feature.tags.meets(volley.buildings) ? volley.openings : IdSet<Edge>{}) {
      const Point outside =
          feature.shape.centre() - inwards_from(wall) * (feature.shape.extent() + 1);
      if (!openings.full()) {
        openings.push_back({feature.shape.beside(outside, 2 * touching), inwards_from(wall) * -1});
      }
    }
  }
  return openings;
}

KnownAim aim_at(const View& view, const Volley& volley, const Openings& openings, Point at,
                PieceId id, bool is_hidden, const KnownAim& before) {
  const Length radius = view.piece(id).radius;
  const bool is_large = view.is_large(id);
  if (before.at == at && before.radius == radius && before.is_hidden == is_hidden &&
      before.is_large == is_large) {
    return before;
  }
  struct Post {
    float range_squared;
    Point at;
  };
  FixedList<Post, most_openings> left;
  for (const Opening& opening : openings) {
    // The building's own walls hide whatever is wholly behind them.
    if (const Point offset = at - opening.at; dot(offset, opening.facing) > -radius) {
      left.push_back({dot(offset, offset), opening.at});
    }
  }
  while (!left.empty()) {
    Post* const nearest = std::ranges::min_element(left, {}, &Post::range_squared);
    const Stance stance{PieceId::None,
                        volley.weapon,
                        {nearest->at, 0, volley.is_elevated},
                        impossible - volley.skill};
    const std::optional<int> need = need_to_shoot(view, stance, at, radius, is_large);
    if (need && (!is_hidden || view.ground().look(stance.eye, at, radius) == Exposure::Open)) {
      return {at, radius, is_hidden, is_large, Aim{distance(nearest->at, at) - radius, *need}};
    }
    *nearest = left.back();
    left.pop_back();
  }
  return {at, radius, is_hidden, is_large};
}

void fire_volley(Play& play, const Volley& volley) {
  const auto victims = nearest_first(play, volley);
  const auto shots =
      static_cast<std::size_t>(play.roll(PieceId::None, "shots", volley.dice, volley.sides));
  const auto is_in_play = [&](const Victim& victim) { return play.piece(victim.id).on_table(); };
  const Victim* next = victims.begin();
  for (std::size_t shot = 0; shot < shots; ++shot) {
    next = std::find_if(next, victims.end(), is_in_play);
    if (next == victims.end() && volley.repeats_targets) {
      next = std::ranges::find_if(victims, is_in_play);
    }
    if (next == victims.end()) {
      return;
    }
    const Victim& target = *next++;
    play.tell(target.id, "is shot at from {:.1f} away", target.aim.range);
    if (target.aim.need < impossible && play.passes(PieceId::None, "to hit", target.aim.need)) {
      play.referee().count(volley.hit);
      const Hit hit{volley.weapon.strength, volley.weapon.save_modifier};
      Blame blame{.cause = Cause::Scenario, .is_missile = true};
      land_missiles(play, target.id, {&hit, 1}, blame);
      if (play.piece(target.id).status == Status::Destroyed) {
        play.referee().count(volley.kill);
      }
    }
  }
}

}  // namespace evenfield::mordheim
