#pragma once

#include "agents/goals.hpp"
#include "agents/judgement.hpp"
#include "agents/warmachine/forecast.hpp"
#include "sim/systems/warmachine/view.hpp"

namespace evenfield::warmachine {

/// What an agent has worked out about one model.
struct Sheet {
  Blows blows;                  ///< In melee, the best first.
  const Weapon* gun = nullptr;  ///< Its best.
  Blow shot;
  Guard guard;
  int soak = 0;            ///< The damage that a warlock can expect to transfer.
  float toughness = 1;     ///< The mean damage that is as good as a kill.
  int to_drop = 0;         ///< 0 if it has nothing to drop.
  Length walk_threat = 0;  ///< From its base.
  Length charge_threat = 0;
  Length gun_threat = 0;  ///< 0 without a gun.
  int purse = 0;          ///< The points that it is likely to have in its next turn.
  float attacks = 0;      ///< In melee, as a number of its best blows with no boost.
  float shots = 0;
  bool is_active = false;           ///< It can be expected to attack in its next turn.
  Revision revision{stale, stale};  ///< Of the model.

  static constexpr std::uint16_t stale = 0xFFFF;
};

/// What harm to one model means to the agent.
struct Value {
  float death = 0;
  Worth worth;
  std::optional<PieceId> likeliest_target;  ///< Of a friend, once it has been looked for.
};

/// Works each out when it is first wanted, and again after the model has changed.
class Sheets {
 public:
  /// For what changes a side's models without changing their revisions: focus, fury, feats and the
  /// turn.
  void catch_up(const View& view, SeatSet sides);
  void forget_values(ModelSet models) { valued_ = valued_ - models; }

  const Sheet& sheet(const View& view, PieceId id) {
    if (sheets_[id].revision != view.model(id).revision) [[unlikely]] {
      refresh(view, id);
    }
    return sheets_[id];
  }
  const Value& value(const View& view, const Goals& goals, PieceId id) {
    if (!valued_.contains(id)) {
      appraise(view, goals, id);
    }
    return values_[id];
  }

  void note_target(PieceId id, PieceId target) { values_[id].likeliest_target = target; }

 private:
  void refresh(const View& view, PieceId id);
  void write(const View& view, PieceId id);
  void note_guard(const View& view, PieceId id);
  void appraise(const View& view, const Goals& goals, PieceId id);

  SeatSet under_feat_;
  ModelSet valued_;
  ListById<PieceId, Sheet, max_models> sheets_;
  ListById<PieceId, Value, max_models> values_;
};

/// All that goes into one decision.
struct Context {
  const View& view;
  Seat seat;
  Goals& goals;
  Judgement& judgement;
  Sheets& sheets;

  [[nodiscard]] const Style& style() const { return goals.style(); }
  [[nodiscard]] bool explains() const { return judgement.notebook() != nullptr; }
  [[nodiscard]] const Sheet& sheet(PieceId id) const { return sheets.sheet(view, id); }
  [[nodiscard]] const Value& value(PieceId id) const { return sheets.value(view, goals, id); }
  [[nodiscard]] ModelSet friends() const { return view.standing(seat); }
  [[nodiscard]] ModelSet enemies() const { return view.enemies_of(seat); }
  [[nodiscard]] PieceId caster() const { return view.side(seat).caster; }

  /// A gain if the model is an enemy, and a loss if it is a friend.
  [[nodiscard]] float worth_of(PieceId id, const Forecast& harm) const;
  /// The same from the mean alone, which is much quicker.
  [[nodiscard]] float rough_worth_of(PieceId id, float damage) const {
    const Sheet& target = sheet(id);
    return value(id).death * std::min(damage / target.toughness, 0.9F);
  }
  /// Before cover and the like.
  [[nodiscard]] float shot_worth(PieceId target, const Blow& shot, const Weapon& gun,
                                 int purse) const;
  [[nodiscard]] float kill_chance(PieceId id, const Forecast& harm) const;
};

/// The furthest that it could go in its next turn.
Length stride_of(const View& view, PieceId id);
}  // namespace evenfield::warmachine
