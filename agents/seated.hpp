#pragma once

#include "agents/deployment.hpp"
#include "agents/explain.hpp"
#include "agents/play.hpp"
#include "agents/preparation.hpp"
#include "sim/referee/game.hpp"

namespace evenfield {

/// What the agents of every system have in common: a seat, a style, and a judgement of their own.
template <class Ruleset>
class Seated {
 public:
  /// The rules and the preparation must outlive it.
  Seated(const Ruleset& rules, const Preparation& preparation, Seat seat, GameKey key)
      : rules_(&rules),
        preparation_(&preparation),
        seat_(seat),
        judgement_(Dice(key, Stream::Agent).branch(index_of(seat)), false) {}

  [[nodiscard]] Judgement& judgement() { return judgement_; }
  /// For a replay. The notebook must outlive the agent.
  void write_in(Notebook* notebook) { judgement_.write_in(notebook); }

 protected:
  [[nodiscard]] const Style& style_in(const Field& field) const {
    return judgement_.style_or(style_for(preparation_->lineup, field, seat_));
  }
  [[nodiscard]] const Stakes& stakes_in(const Field& field) const {
    return preparation_->stakes[seat_][Preparation::part_of(*rules_->scenario, field, seat_)];
  }

  /// The usual answer to any question of set-up but where to deploy.
  SetupChoice settle(const Field& field, Topic topic) {
    if (topic == Topic::Placement) {
      return choose_placement(*rules_->scenario, field, judgement_);
    }
    SetupChoice choice;
    if (topic == Topic::Edge) {
      choice.edge = choose_edge(*rules_->scenario, field, judgement_);
    } else if (topic == Topic::Choice) {
      choice.value = preparation_->bidding.seal(field.setup.choice, seat_, judgement_);
    } else {
      choice.go_first = !judgement_.is_blind() || judgement_.dice().coin();
    }
    return choice;
  }

  /// Hands over the notes on a decision, once `complete` has added what only the system can say.
  /// Nothing without a notebook.
  template <class Complete>
  std::vector<Deliberation> account_in_play(Complete complete) {
    Notebook* const notebook = judgement_.notebook();
    if (notebook == nullptr) {
      return {};
    }
    complete(*notebook);
    return notebook->take(judgement_.is_blind());
  }
  std::vector<Deliberation> account_in_setup(Topic topic, const SetupChoice& choice) {
    return account_in_play([&](Notebook& notebook) {
      if (notebook.is_blank()) {
        notebook.add(habit_in_setup(topic, choice));
      }
    });
  }

  const Ruleset* rules_;
  const Preparation* preparation_;
  Seat seat_;
  Judgement judgement_;
};

}  // namespace evenfield
