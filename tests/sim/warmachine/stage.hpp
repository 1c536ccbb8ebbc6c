#pragma once

#include <string>
#include <vector>

#include "scenarios/loader/loader.hpp"
#include "sim/systems/warmachine/play.hpp"
#include "sim/systems/warmachine/system.hpp"

// A Warmachine position, set up by hand on the built-in data and played through the real state
// machine.

namespace evenfield::warmachine::testing {

using Settings = std::vector<Setting>;

inline constexpr Seat a{0};
inline constexpr Seat b{1};
inline constexpr Seat c{2};
inline constexpr Point north{0, 1};
inline constexpr Point south{0, -1};
inline constexpr Point east{1, 0};
inline constexpr Point west{-1, 0};
inline constexpr Point centre{24, 24};

inline const std::string smash = "warmachine/smash-and-grab";
inline const std::string hill = "warmachine/king-of-the-hill";
inline const std::string quake = "warmachine/earthquake";

/// Loaded once for each set of settings.
const System& system_for(const std::string& scenario, const Settings& settings);

/// Keeps the rolls of a game.
class Rolls : public Journal {
 public:
  struct Roll {
    std::string purpose;
    std::vector<int> faces;
    std::string outcome;
  };

  void event(const Event& /*event*/, const Field& /*field*/) override {}
  void decision(Seat /*seat*/, std::string_view /*text*/) override {}
  void roll(std::string_view purpose, std::span<const int> faces,
            std::string_view outcome) override {
    all.push_back({std::string(purpose), {faces.begin(), faces.end()}, std::string(outcome)});
  }
  void note(std::string_view /*text*/) override {}

  [[nodiscard]] std::vector<Roll> of(std::string_view purpose) const;

  std::vector<Roll> all;
};

/// Seat a goes first, then b and c. Unless the settings say otherwise they are Khador, Circle and
/// Cygnar. Only the casters start on the table, far off along its north edge.
class Stage {
 public:
  explicit Stage(const std::string& scenario = smash, Settings settings = {},
                 const Legacy& legacy = {});

  [[nodiscard]] View view() const { return {system_->rules(), game_.state}; }
  [[nodiscard]] const State& state() const { return game_.state; }
  [[nodiscard]] const Field& field() const { return game_.state.field; }
  [[nodiscard]] const Piece& piece(PieceId id) const { return field().board[id]; }
  [[nodiscard]] const Model& model(PieceId id) const { return game_.state.models[id]; }
  [[nodiscard]] const Rolls& rolls() const { return rolls_; }
  [[nodiscard]] PieceId id_of(Seat seat, std::string_view name) const;
  /// The scenario's own is 0.
  [[nodiscard]] PieceId marker(std::size_t position = 0) const {
    return field().tokens[position].piece;
  }
  [[nodiscard]] int damage(PieceId id) const { return model(id).marked.size(); }
  [[nodiscard]] int tally(Seat seat, std::string_view name) const;
  [[nodiscard]] int times(std::string_view rule, std::string_view result = "") const;
  /// "" while the game goes on.
  [[nodiscard]] std::string ending() const;
  [[nodiscard]] SeatSet leaders() const;
  [[nodiscard]] Prompt prompt() const { return game_.state.prompt; }

  // Changes by hand.
  PieceId put(Seat seat, std::string_view name, Point at, Point facing = north);
  /// With so much between the bases, facing the other.
  PieceId put_by(Seat seat, std::string_view name, PieceId other, Point direction,
                 Length apart = 0);
  void move(PieceId id, Point at) { game_.state.field.board.place(id, at, piece(id).facing); }
  Model& edit(PieceId id) { return game_.state.models[id]; }
  [[nodiscard]] Play rules() { return {system_->rules(), game_, journal()}; }
  void give_marker(PieceId id, std::size_t position = 0);
  /// Damage that the seat does, with all that follows from it.
  void hurt(PieceId id, int points, Seat by, int column = 0);
  void kill(PieceId id, Seat by) { hurt(id, piece(id).wounds_left, by); }
  /// The next dice for attacks and checks.
  void rig(const std::vector<int>& faces);
  void reseed(std::uint64_t game);
  void stop_recording() { is_recording_ = false; }

  // Play.
  /// Runs to the next decision.
  Stage& go();
  [[nodiscard]] bool allows(const Action& action) const {
    return system_->allows(game_.state, action);
  }
  /// Throws if the rules refuse it.
  void play(const Action& action);
  /// Answers every decision by doing nothing, up to the seat's next choice of this kind.
  void skip_to(Seat seat, Question question = Question::Activate);
  /// Skips to its owner's turn if need be, and gives it so much focus.
  void activate(PieceId id, int focus = 0, bool pressed = false);
  /// Does nothing more in this turn.
  void end_turn();
  void skip_to_round(int round, Seat seat);
  void advance(PieceId id, Point to) {
    play({.verb = Verb::Advance, .model = id, .facing = piece(id).facing, .route = {to}});
  }
  [[nodiscard]] Action charge(PieceId id, PieceId target) const {
    return {.verb = Verb::Charge, .model = id, .target = target, .at = piece(target).at};
  }
  [[nodiscard]] static Action attack(PieceId id, PieceId target, std::size_t weapon = 0,
                                     Boosts boosts = {}) {
    return {
        .verb = Verb::Attack, .model = id, .target = target, .choice = weapon, .boosts = boosts};
  }
  [[nodiscard]] Action lift(PieceId id, Forfeit forfeits = Forfeit::Action,
                            std::size_t position = 0) const {
    return {.verb = Verb::PickUp, .model = id, .target = marker(position), .forfeits = forfeits};
  }

 private:
  Journal* journal() { return is_recording_ ? &rolls_ : nullptr; }
  void do_nothing();

  const System* system_;
  Game<State> game_;
  Rolls rolls_;
  bool is_recording_ = true;
};

/// Markers that seat a brings, on the model of that name and with those faces.
Legacy brought_by(std::string_view bearer, std::initializer_list<int> faces);

}  // namespace evenfield::warmachine::testing
