#pragma once

#include <limits>

#include "agents/notebook.hpp"
#include "agents/style.hpp"
#include "sim/core/dice.hpp"

namespace evenfield {

inline constexpr float worthless = -std::numeric_limits<float>::infinity();

/// An agent's own dice. Every option's value passes through `weigh`, so that ties fall by chance
/// and never by list order or compass direction.
class Judgement {
 public:
  Judgement(Dice dice, bool blind) : dice_(dice), blind_(blind) {}

  [[nodiscard]] Dice& dice() { return dice_; }
  [[nodiscard]] bool is_blind() const { return blind_; }
  void set_blind(bool blind) { blind_ = blind; }
  /// Null, except in a game that is played for a replay.
  [[nodiscard]] Notebook* notebook() const { return notebook_; }
  void write_in(Notebook* notebook) { notebook_ = notebook; }
  /// From now on, in place of the seat's own. The style must outlive its use.
  void play_as(const Style& style) { style_ = &style; }
  void play_as_usual() { style_ = nullptr; }
  [[nodiscard]] const Style& style_or(const Style& seats_own) const {
    return style_ != nullptr ? *style_ : seats_own;
  }

  float weigh(float value) {
    constexpr float tie_width = 0.002F;
    return blind_ ? dice_.fraction() : value + tie_width * dice_.fraction();
  }

 private:
  Dice dice_;
  bool blind_;
  Notebook* notebook_ = nullptr;
  const Style* style_ = nullptr;
};

/// Keeps the best of the options that it is shown.
template <class Option>
class Best {
 public:
  explicit Best(Judgement& judgement) : judgement_(judgement) {}
  Best(Judgement& judgement, const Option& option, float value)
      : judgement_(judgement), option_(option), value_(judgement.weigh(value)) {}

  /// Returns whether it is the best so far.
  bool consider(const Option& option, float value) {
    const float weighed = judgement_.weigh(value);
    if (weighed > value_) {
      value_ = weighed;
      option_ = option;
      return true;
    }
    return false;
  }
  /// `explain` gives a `Note`, and is called only for a replay.
  template <class Explain>
  [[gnu::always_inline]] void consider(const Option& option, float value, Explain explain) {
    const bool leads = consider(option, value);
    if (judgement_.notebook() != nullptr) [[unlikely]] {
      judgement_.notebook()->add(explain(), leads);
    }
  }
  [[nodiscard]] bool has_option() const { return value_ > worthless; }
  [[nodiscard]] const Option& option() const { return option_; }
  [[nodiscard]] float value() const { return value_; }

 private:
  Judgement& judgement_;
  Option option_{};
  float value_ = worthless;
};

}  // namespace evenfield
