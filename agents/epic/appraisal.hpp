#pragma once

// What it is worth to a detachment to end its move in a place.

#include "agents/epic/odds.hpp"
#include "agents/epic/outlook_kernel.hpp"
#include "sim/systems/epic/action.hpp"

namespace evenfield::epic {

struct Appraisal {
  float fire = 0;
  float assault = 0;    ///< What Assault orders would gain in the assault phase.
  float firefight = 0;  ///< One that follows from merely standing there.
  float danger = 0;
  float pull = 0;
  float ground = 0;
  float goals = 0;

  [[nodiscard]] float on(Orders orders) const {
    return fire_on(orders) + (orders == Orders::Assault ? assault : firefight) + danger + pull +
           ground + goals;
  }
  [[nodiscard]] std::vector<Reason> reasons(Orders orders) const;

 private:
  [[nodiscard]] float fire_on(Orders orders) const;
};

class Appraiser {
 public:
  Appraiser(const Context& context, PieceId id);

  /// It leaves out the goals.
  [[nodiscard]] Appraisal at(Point from, Point place, bool marches) const;
  /// The enemy that it would most like to shoot at, and to assault, allowing for distance.
  [[nodiscard]] PieceId favourite(bool to_assault) const;
  /// A unit vector towards the enemies that threaten it most.
  [[nodiscard]] Point towards_danger() const;

 private:
  /// An enemy, and what each could do to the other.
  struct Rival {
    PieceId id;
    Point at;
    Length spread;
    Length approach;  ///< How much nearer it may come before it shoots.
    float shot;
    ById<Column, float, column_names.size()> threat;
    Length threat_range;
    float charge;
    float firefight;
    float charged;  ///< What it would gain by assaulting.
    Length assault_range;
    Length fight_range;  ///< Beyond this gap, neither can fight the other.
  };

  void note_ground();
  void add_column(const Rival& rival);
  [[nodiscard]] Arm arm() const {
    return sheet_.is_infantry ? Arm::Infantry : (sheet_.is_engine ? Arm::Engine : Arm::Vehicle);
  }
  [[nodiscard]] Length distance_to_enemy(Point at) const;
  [[nodiscard]] Rival size_up(PieceId enemy) const;
  void size_up_fights(Rival& rival, Length gap) const;
  [[nodiscard]] float cover_at(Point place) const;
  [[nodiscard]] float going_between(Point from, Point place, bool marches) const;
  void add_fights(const Rival& rival, Length gap, bool marches, Appraisal& appraisal) const;

  const Context& context_;
  PieceId id_;
  const Sheet& sheet_;
  bool can_fight_;
  float obeys_;
  FixedList<Rival, max_detachments> rivals_;
  RivalColumns columns_;
  // Those that it could reach, and that mean anything to it.
  FixedList<const Blot*, max_features> covers_;
  FixedList<const Blot*, max_features> hazards_;
};

}  // namespace evenfield::epic
