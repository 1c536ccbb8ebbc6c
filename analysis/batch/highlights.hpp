#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "analysis/batch/patterns.hpp"

namespace evenfield {

/// Whether its winners win by so much, in VP or in a campaign's spoils, or simply win.
bool has_margins(const Scenario& scenario);

/// Finds the games that are most worth watching. Of equal games it takes the first. Only the
/// typical game can be an unfinished one.
class Highlights {
 public:
  /// The scenario must outlive this.
  explicit Highlights(const Scenario& scenario) : scenario_(&scenario) {}

  void add(Count number, const GameRecord& game);
  Highlights& operator+=(const Highlights& later);

  /// It has the commonest winner and ending; among those the commonest margin, and then length.
  [[nodiscard]] std::optional<Count> typical() const;
  /// It has the widest margin, and then the winner has the greatest lead in troops left.
  [[nodiscard]] std::optional<Count> most_lopsided() const { return most_lopsided_.number; }
  /// It has the narrowest margin, then the most changes of lead, and then the most even losses.
  [[nodiscard]] std::optional<Count> closest() const { return closest_.number; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kinds_, most_lopsided_.number, most_lopsided_.rank, closest_.number, closest_.rank);
  }

 private:
  struct Alike {
    Count games = 0;
    Count first = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(games, first);
    }
  };
  using ByLength = std::map<int, Alike>;
  using ByMargin = std::map<int, ByLength>;

  /// The game with the highest rank so far.
  struct Extreme {
    using Rank = std::tuple<int, int, float>;

    std::optional<Count> number;
    Rank rank;

    void consider(Count game, Rank its_rank);
  };

  static void add_alike(ByMargin& margins, int margin, int rounds, const Alike& later);

  const Scenario* scenario_;
  std::map<std::pair<std::size_t, EndingId>, ByMargin> kinds_;

  Extreme most_lopsided_;
  Extreme closest_;
};

}  // namespace evenfield
