#pragma once

#include "agents/planner.hpp"
#include "agents/saga/mover.hpp"
#include "agents/saga/plan.hpp"

namespace evenfield::saga {

/// Plans of two steps sometimes fail at the second.
inline constexpr float approach_share = 0.85F;

/// The melees that a unit could seek, with this move or with this and the next.
class Fights {
 public:
  Fights(const Context& context, const Mover& mover);

  /// Where the unit would stand in each, for a survey to probe.
  [[nodiscard]] const Probes& contacts() const { return contacts_; }

  /// Puts the best charge and approach into the plan, where they beat what is already there.
  void weigh(const Survey& survey, Plan& plan) const;

 private:
  struct Target {
    PieceId unit;
    bool in_reach;
    float worth;
  };
  struct Attempt {
    float value;
    PieceId target;
    PieceId partner = PieceId::None;
  };
  using Attempts = FixedList<Attempt, 2 * max_probes>;

  static Option option_for(const Attempt& attempt) {
    return {.value = attempt.value, .target = attempt.target, .partner = attempt.partner};
  }

  void consider(Neighbour enemy);
  [[nodiscard]] bool is_cut_off(PieceId target, bool in_reach) const;
  [[nodiscard]] Point contact_with(PieceId target) const;
  [[nodiscard]] Attempt discounted(Attempt charge) const;
  [[nodiscard]] Length sure_stride(PieceId id) const;
  [[nodiscard]] Attempt with_partner(Attempt charge, const Target& target, float risk) const;
  [[nodiscard]] std::optional<Route> find_way_in(const Attempt& charge, bool left_first) const;
  [[nodiscard]] bool can_charge_from(Point place, PieceId target, Length left) const;
  [[nodiscard]] std::optional<Route> find_approach(const Survey& survey, PieceId target,
                                                   bool left_first) const;
  void keep_best(const Survey& survey, Attempts& attempts, Intent intent, Plan& plan) const;

  const Context& context_;
  const View& view_;
  const Mover& mover_;
  const Appraisal& own_;
  bool moves_twice_;
  Probes contacts_;
  FixedList<Target, max_probes> targets_;
};

}  // namespace evenfield::saga
