#pragma once

// Every style against every other, and each sealed choice likewise.

#include "analysis/audit/trials.hpp"

namespace evenfield::audit {

/// The games of each plan for seat a, against each for the other seats.
class Tournament {
 public:
  /// `key` is `agent`, or the name of a sealed choice.
  Tournament(Trials& trials, std::string key, std::vector<std::string> plans);

  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const std::vector<std::string>& plans() const { return plans_; }
  /// Seat a has the first plan. Null if it could not be played.
  [[nodiscard]] const Trial* trial(std::size_t first, std::size_t second) const;
  /// With two seats, it has each of them in turn. With more, it is an even score plus what seat a
  /// gains by differing from the others.
  [[nodiscard]] std::optional<Estimate> score(std::size_t own, std::size_t others) const;
  /// The same score where both plans look ahead, and on other layouts.
  [[nodiscard]] std::vector<Check> checks_on(Trials& trials, std::size_t own,
                                             std::size_t others) const;
  /// The words of a command that plays every pairing.
  [[nodiscard]] std::vector<std::string> command(const Recipe& base) const;
  /// A side's score if it and its one rival each mix their plans as well as they can.
  [[nodiscard]] std::optional<Estimate> equilibrium_for(const Party& party) const;

 private:
  [[nodiscard]] std::vector<Setting> settings_for(const Trials& trials, std::size_t own,
                                                  std::size_t others, bool looks_ahead) const;

  std::string key_;
  std::vector<std::string> plans_;
  bool is_for_two_;
  std::vector<std::optional<Trial>> trials_;
};

/// The styles that play for the whole of a game come first.
Tournament tournament_of_styles(Trials& trials);
inline constexpr std::size_t whole_styles = 3;

void find_dead_objective(Trials& trials, const Tournament& styles, Findings& findings);
/// Among the styles, and among the values of each sealed choice.
void find_dominant_plans(Trials& trials, const Tournament& styles, Findings& findings);

}  // namespace evenfield::audit
