#pragma once

#include "sim/core/event.hpp"
#include "sim/referee/field.hpp"

namespace evenfield {

struct Scenario;

/// Watches the events of a game, or of each game of a campaign. It costs play next to nothing,
/// unless it is a `Journal`.
class Observer {
 public:
  Observer() = default;
  virtual ~Observer() = default;

  /// The table is laid out, and has no pieces yet.
  virtual void begin(const Scenario& /*scenario*/, const Field& /*field*/) {}
  /// Comes before the scenario's rules have acted on the event.
  virtual void event(const Event& event, const Field& field) = 0;
  /// The game is over, whether or not it was finished.
  virtual void end(const Field& /*field*/) {}

  [[nodiscard]] bool is_journal() const { return is_journal_; }

 protected:
  explicit Observer(bool is_journal) : is_journal_(is_journal) {}

 private:
  bool is_journal_ = false;
};

}  // namespace evenfield
