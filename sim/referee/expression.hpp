#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/referee/field.hpp"

namespace evenfield {

/// A scenario's rules went wrong in play, as by dividing by zero.
class ScenarioFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What an expression is asked about.
struct Scope {
  const Field* field = nullptr;
  Seat side = Seat::None;
  const Piece* piece = nullptr;
  const Shape* area = nullptr;  ///< With none, `inside` holds: agents ask what arriving is worth.
};

/// A compiled, pure expression. Truth is 1 and falsehood 0; the compiler has checked the types.
class Expression {
 public:
  enum class Operation : std::uint8_t {
    Constant,
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    LessOrEqual,
    Equal,
    Minimum,
    Maximum,
    Absolute,
    RoundDown,
    RoundUp,
    Not,
    And,
    Or,
    If,
    // About a piece.
    HasTag,
    Figures,
    StartingFigures,
    Worth,
    Carries,
    Friendly,
    Hostile,
    Neutral,
    WoundsLeft,
    PieceCounter,
    Inside,
    WhollyInside,
    // About the game.
    InsideTerrain,
    WhollyInsideTerrain,
    DistanceToTerrain,
    DistanceToBorder,
    GameCounter,
    TerrainCounter,  ///< The constant is the tag of the features that have one.
    InPlay,
    Unsearched,
    ToCome,
    Round,
    GoesFirst,
    OwnTurn,
    HasRole,
    Tally,
    EnemyTally,
    AlliedTally,
    // About each of the pieces that meet the first operand.
    CountPieces,
    CountFigures,
    Sum,
    FiguresWithin,
    Nearest,
    InSight,
  };

  struct Instruction {
    Operation operation = Operation::Constant;
    std::uint8_t subject = 0;                 ///< A tag, a tally, a role, a counter or a border.
    std::array<std::uint16_t, 3> operands{};  ///< Positions of earlier instructions.
    double constant = 0;

    [[nodiscard]] bool reads_a_tally() const {
      return operation >= Operation::Tally && operation <= Operation::AlliedTally;
    }
  };

  /// Always true.
  Expression() : Expression(1) {}
  explicit Expression(double constant) : code_{{.constant = constant}} {}
  /// The last instruction gives the value. `origin` names the file and line, for faults.
  Expression(std::vector<Instruction> code, std::string origin);

  [[nodiscard]] double value(const Scope& scope) const { return run(code_.back(), scope); }
  [[nodiscard]] bool holds(const Scope& scope) const { return value(scope) != 0; }
  /// The value, which is a fault if it is beyond a million either way.
  [[nodiscard]] double bounded(const Scope& scope) const;
  /// The bounded value, rounded to the nearest whole number.
  [[nodiscard]] int whole(const Scope& scope) const;

  /// Whether it reads anything but the piece in question.
  [[nodiscard]] bool reads_the_game() const;
  [[nodiscard]] bool reads_the_piece() const { return reads_the_piece_; }
  /// Whether it reads nothing of the game but its tallies.
  [[nodiscard]] bool reads_only_tallies() const { return reads_only_tallies_; }
  /// The value, if it is a plain number.
  [[nodiscard]] std::optional<double> constant() const {
    return code_.back().operation == Operation::Constant ? std::optional(code_.back().constant)
                                                         : std::nullopt;
  }
  [[nodiscard]] std::span<const Instruction> code() const { return code_; }

 private:
  using Step = double (*)(const Expression&, const Instruction&, const Scope&);
  static constexpr std::size_t operation_count = static_cast<std::size_t>(Operation::InSight) + 1;
  /// A function for each operation, so that the many that are light pay nothing for the rest.
  static const std::array<Step, operation_count> steps;

  [[nodiscard]] double run(const Instruction& instruction, const Scope& scope) const {
    return steps[index_of(instruction.operation)](*this, instruction, scope);
  }
  template <Operation Which>
  [[nodiscard]] static double step(const Expression& expression, const Instruction& instruction,
                                   const Scope& scope);
  template <Operation Which>
  [[nodiscard]] double calculate(const Instruction& instruction, const Scope& scope) const;
  template <Operation Which>
  [[nodiscard]] static double about_piece(const Instruction& instruction, const Scope& scope);
  template <Operation Which>
  [[nodiscard]] double about_game(const Instruction& instruction, const Scope& scope) const;
  [[nodiscard]] double count(const Instruction& instruction, Scope scope) const;
  [[nodiscard]] double about_neighbours(const Instruction& instruction, Scope scope) const;

  std::vector<Instruction> code_;
  std::string origin_;
  bool reads_only_tallies_ = true;
  bool reads_the_piece_ = false;
};

}  // namespace evenfield
