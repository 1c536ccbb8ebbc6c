#pragma once

// The orders phase: which dice to keep, and where the rolled ones do most good.

#include "agents/saga/turn_plan.hpp"

namespace evenfield::saga {

class Orders {
 public:
  static Action choose_lift(const Context& context);
  Action choose_placement(const Context& context, TurnPlan& plans);

 private:
  struct Placement {
    AbilityId ability;
    Faces dice;
  };

  void share_out(const Context& context, TurnPlan& plans);

  bool shared_out_ = false;
  FixedList<Placement, max_saga_dice> placements_;
};

}  // namespace evenfield::saga
