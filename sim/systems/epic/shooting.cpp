#include "sim/systems/epic/shooting.hpp"

#include "sim/systems/epic/harm.hpp"
#include "sim/systems/epic/sight.hpp"

namespace evenfield::epic {
namespace {

/// Finds who can shoot at whom, between two detachments.
class Lines {
 public:
  Lines(const View& view, PieceId id, PieceId target, UnitSet targets)
      : view_(view),
        id_(id),
        target_(target),
        targets_(targets),
        bases_(view.piece(id).base_radius + view.piece(target).base_radius),
        sight_(view, {view.piece(id).at, view.piece(target).at},
               std::max(view.piece(id).radius, view.piece(target).radius)) {}

  /// Whether the unit can shoot at any. Adds all that it can to `reached`.
  bool reach_from(MemberId member, UnitSet& reached) const {
    const UnitType& type = view_.type({id_, member});
    const Point from = view_.place({id_, member});
    const Piece& enemy = view_.piece(target_);
    if (distance_squared(from, enemy.at) > square(type.range + bases_ + enemy.radius)) {
      return false;
    }
    const float range_squared = square(type.range + bases_ + tolerance);
    const auto is_reached = [&](MemberId other) {
      const Point to = view_.place({target_, other});
      return distance_squared(from, to) <= range_squared &&
             (type.is_artillery || sight_.is_open(from, to));
    };
    const UnitSet fresh = (targets_ - reached).where(is_reached);
    const bool can_shoot = !fresh.empty() || reached.any_of(is_reached);
    reached = reached | fresh;
    return can_shoot;
  }

 private:
  const View& view_;
  PieceId id_;
  PieceId target_;
  UnitSet targets_;
  Length bases_;
  Sight sight_;
};

/// The most that a template covers, when it lies on a unit that is in reach, or between that and
/// its nearest neighbour.
UnitSet under_the_template(const View& view, PieceId target, UnitSet in_reach, UnitSet targets) {
  const float reach = square(view.numbers().barrage_radius + view.piece(target).base_radius);
  UnitSet best;
  const auto try_at = [&](Point middle) {
    const UnitSet under = targets.where([&](MemberId member) {
      return distance_squared(view.place({target, member}), middle) < reach;
    });
    best = under.size() > best.size() ? under : best;
  };
  for (const MemberId member : in_reach) {
    if (best == targets) {
      break;
    }
    const Point at = view.place({target, member});
    try_at(at);
    if (const UnitSet others = targets - UnitSet{member}; !others.empty()) {
      try_at((at + view.place({target, view.nearest(target, others, at)})) * 0.5F);
    }
  }
  return best;
}

Column column_for(const View& view, PieceId target, UnitSet reached) {
  if (view.detachment(target).orders == Orders::March) {
    return Column::Marching;
  }
  const bool is_covered = reached.meets(view.detachment(target).in_cover);
  if (view.is(target, Mark::Engine)) {
    return is_covered ? Column::Open : Column::Marching;
  }
  return is_covered ? Column::Cover : Column::Open;
}

/// Rolls and resolves one volley.
class Firing {
 public:
  Firing(Play& play, PieceId id, PieceId target, const Volley& volley)
      : play_(play),
        id_(id),
        target_(target),
        volley_(volley),
        orders_(play.detachment(id).orders),
        blasts_(play.detachment(id).blasts) {}

  void fire() {
    const Numbers& numbers = play_.numbers();
    int firepower = less_blasts(volley_.firepower);
    firepower = orders_ == Orders::Assault ? (firepower + 1) / 2 : firepower;
    firepower += less_blasts(ready(volley_.barrages) * volley_.under_template);
    roll_firepower(firepower);
    aim(ready(less_blasts(volley_.anti_tank)), Blow::Shot);
    aim(ready(less_blasts(volley_.death_rays)), Blow::DeathRay);
    const int unmodified = volley_.firepower + volley_.barrages * volley_.under_template;
    add_blasts(play_, target_,
               numbers.firepower_blasts.markers(unmodified, has_hit_) +
                   numbers.heavy_blasts.markers(volley_.anti_tank + volley_.death_rays, has_hit_));
  }

 private:
  /// How many dice show each face.
  using Faces = std::array<int, 7>;

  int less_blasts(int amount) {
    const int lost = std::min(amount, blasts_);
    blasts_ -= lost;
    return amount - lost;
  }

  /// How many of the super-heavy weapons fire, under its orders.
  int ready(int weapons) {
    if (orders_ != Orders::Assault) {
      return weapons;
    }
    int firing = 0;
    for (int weapon = 0; weapon < weapons; ++weapon) {
      firing += play_.passes(id_, "to fire a super-heavy weapon in an assault",
                             play_.numbers().heavy_fire_in_assault)
                    ? 1
                    : 0;
    }
    return firing;
  }

  int roll_for(int need) {
    const int face = play_.d6();
    return face < need && orders_ == Orders::Overwatch ? play_.d6() : face;
  }

  void roll_firepower(int firepower) {
    const int dice = play_.numbers().dice_for(firepower, volley_.column);
    if (dice == 0) {
      if (volley_.firepower + volley_.barrages > 0) {
        play_.tell(id_, "is left with firepower {}, which gives no dice", firepower);
      }
      return;
    }
    int lowest = play_.numbers().most_armour;
    for (const MemberId member : volley_.reached) {
      lowest = std::min(lowest, play_.armour({target_, member}));
    }
    Faces faces{};
    int hits = 0;
    for (int die = 0; die < dice; ++die) {
      const int face = roll_for(lowest);
      ++faces[static_cast<std::size_t>(face)];
      hits += face >= lowest ? 1 : 0;
    }
    if (play_.journal() != nullptr) [[unlikely]] {
      tell_dice(firepower, faces, lowest);
    }
    std::fill_n(faces.begin(), lowest, 0);
    if (hits > 0) {
      share_out(faces, hits);
    }
  }

  void tell_dice(int firepower, const Faces& faces, int lowest) const {
    std::vector<int> shown;
    for (int face = 6; face > 0; --face) {
      shown.insert(shown.end(), static_cast<std::size_t>(faces[static_cast<std::size_t>(face)]),
                   face);
    }
    play_.tell_roll(id_,
                    fmt::format("firepower {} on the {} column{}", firepower,
                                column_names[index_of(volley_.column)],
                                orders_ == Orders::Overwatch ? ", misses rolled again" : ""),
                    shown, lowest);
  }

  /// Each unit gets the lowest die that beats its armour, or failing that the lowest of all.
  void share_out(Faces faces, int dice) {
    const auto order = play_.nearest_first(target_, volley_.reached, play_.piece(id_).at);
    // Takes the lowest that shows so much, and returns whether there was one.
    const auto take_from = [&](int least) {
      for (auto face = static_cast<std::size_t>(least); face < faces.size(); ++face) {
        if (faces[face] > 0) {
          --faces[face];
          return true;
        }
      }
      return false;
    };
    for (std::size_t die = 0; die < static_cast<std::size_t>(dice); ++die) {
      const UnitId unit{target_, order[die % order.size()]};
      if (!take_from(play_.armour(unit))) {
        take_from(1);
        continue;
      }
      has_hit_ = true;
      hit(play_, unit, Blow::Shot);
    }
  }

  /// The best armoured, then the dearest, then the nearest to being destroyed.
  [[nodiscard]] UnitId best_mark(UnitSet among) const {
    const auto rank = [&](MemberId member) {
      const Unit& unit = play_.unit({target_, member});
      return std::tuple(unit.type->armour, unit.type->cost, -unit.capacity - unit.shields);
    };
    MemberId best = *among.begin();
    for (const MemberId member : among) {
      best = rank(member) > rank(best) ? member : best;
    }
    return {target_, best};
  }

  void aim(int shots, Blow blow) {
    const Numbers& numbers = play_.numbers();
    for (int shot = 0; shot < shots && volley_.aimed_at.meets(play_.units(target_)); ++shot) {
      const UnitId mark = best_mark(volley_.aimed_at & play_.units(target_));
      const int by_anti_tank = play_.type(mark).arm == Arm::Infantry
                                   ? numbers.anti_tank_hit_on_infantry
                                   : numbers.anti_tank_hit;
      const int need = blow == Blow::DeathRay ? numbers.death_ray_hit : by_anti_tank;
      const int face = roll_for(need);
      play_.tell_roll(id_, blow == Blow::DeathRay ? "a death ray" : "an anti-tank shot", {&face, 1},
                      need);
      if (face >= need) {
        has_hit_ = true;
        hit(play_, mark, blow);
      }
    }
  }

  Play& play_;
  PieceId id_;
  PieceId target_;
  const Volley& volley_;
  Orders orders_;
  int blasts_;  ///< Those that have yet to cost it anything.
  bool has_hit_ = false;
};

}  // namespace

Volley volley_at(const View& view, PieceId id, PieceId target, bool exposed_only) {
  const UnitSet targets =
      view.units(target) - (exposed_only ? view.detachment(target).in_cover : UnitSet{});
  const Lines lines(view, id, target, targets);
  Volley volley;
  UnitSet bombarded;
  for (const MemberId member : view.in_command(id)) {
    const UnitType& type = view.type({id, member});
    if (type.firepower > 0 && lines.reach_from(member, volley.reached)) {
      volley.firepower += type.firepower;
    }
    if (type.aimed_shots() > 0 && lines.reach_from(member, volley.aimed_at)) {
      volley.anti_tank += type.anti_tank;
      volley.death_rays += type.death_rays;
    }
    if (type.barrages > 0 && lines.reach_from(member, bombarded)) {
      volley.barrages += type.barrages;
    }
  }
  if (volley.barrages > 0) {
    const UnitSet under = under_the_template(view, target, bombarded, targets);
    volley.under_template = under.size();
    volley.reached = volley.reached | under;
  }
  if (volley.firepower > 0) {
    volley.firepower = view.whole_stat(id, Stat::Firepower, volley.firepower);
  }
  volley.column = column_for(view, target, volley.reached);
  return volley;
}

DetachmentSet yet_to_shoot(const View& view, Seat seat) {
  const bool is_for_engines = view.state().phase == Phase::EnginesShoot;
  return view.side(seat).present.where([&](PieceId id) {
    const Detachment& detachment = view.detachment(id);
    return view.is(id, Mark::Engine) == is_for_engines && !detachment.has_had_shot &&
           detachment.orders != Orders::March && !view.is(id, Mark::Broken) &&
           !view.is(id, Mark::Strongpoint) && view.may(id, Stat::Shoot);
  });
}

bool allows_shot(const View& view, const Action& action) {
  return action.verb == Verb::Shoot &&
         View::is_among(action.detachment, yet_to_shoot(view, view.state().asked)) &&
         View::is_among(action.target, view.enemies_of(action.detachment));
}

void shoot(Play& play, const Action& action) {
  const PieceId id = action.detachment;
  play.edit(id).has_had_shot = true;
  const Volley volley = volley_at(play, id, action.target, action.exposed_only);
  if (volley.is_empty()) {
    play.tell(id, "has nothing in range and sight");
    return;
  }
  Firing(play, id, action.target, volley).fire();
  review(play, action.target, {{id}});
}

}  // namespace evenfield::epic
