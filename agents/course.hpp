#pragma once

// How a game went, round by round: what a report needs beyond how it ended.

#include <array>
#include <cstdint>
#include <vector>

#include "sim/referee/observer.hpp"

namespace evenfield {

/// The table in squares, numbered by rows from its south-west corner.
class Squares {
 public:
  Squares() = default;
  explicit Squares(Point table_size);

  [[nodiscard]] Length side() const { return side_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::uint16_t at(Point place) const;

 private:
  Length side_ = 1;
  int columns_ = 1;
  int rows_ = 1;
};

/// So many members of a piece, which has its centre in a square.
struct Mark {
  std::uint16_t square = 0;
  Seat seat = Seat::None;
  std::uint8_t members = 0;
};

/// Two ways of being ahead: winning if the game ended now, and having more of one's force left.
enum class Lead : std::uint8_t { OnScore, InTroops };
inline constexpr std::size_t lead_count = 2;

struct Course {
  std::vector<Mark> stands;  ///< At the end of each round, the last included.
  std::vector<Mark> falls;
  /// After each round but the last. `None` where the best are level.
  std::vector<ById<Lead, Seat, lead_count>> leaders;
  std::vector<ById<TallyId, Seat, max_tallies>> tally_leaders;  ///< Likewise, who has the most.
  BySeat<float> troops_left;  ///< At the end, as a share of the force's worth.
};

/// Takes down a course for each game that it watches.
class CourseTaker final : public Observer {
 public:
  void begin(const Scenario& scenario, const Field& field) override;
  void event(const Event& event, const Field& field) override;
  void end(const Field& field) override;

  [[nodiscard]] std::vector<Course>& courses() { return courses_; }

 private:
  void mark_stands(const Field& field);
  void note_leaders(const Field& field, int round);

  const Scenario* scenario_ = nullptr;
  Squares squares_;
  std::vector<Course> courses_;
};

}  // namespace evenfield
