#include "sim/referee/referee.hpp"

#include <algorithm>
#include <utility>

#include "sim/referee/objectives.hpp"
#include "sim/referee/prizes.hpp"
#include "sim/referee/roles.hpp"
#include "sim/referee/roll_off.hpp"
#include "sim/referee/scatter.hpp"
#include "sim/referee/seating.hpp"
#include "sim/referee/spoils.hpp"
#include "sim/referee/tokens.hpp"
#include "sim/referee/triggers.hpp"
#include "sim/referee/verdict.hpp"

namespace evenfield {
namespace {

/// Events that cause events may nest this deep before they are taken to feed each other for ever.
constexpr int max_chain_length = 16;

[[noreturn]] void reject_endless_chain(const Scenario& scenario, EventKind last) {
  std::string suspects;
  for (const Trigger& trigger : scenario.triggers) {
    if (trigger.when.event == last) {
      suspects += (suspects.empty() ? "; look at \"" : " and \"") +
                  scenario.rule_names[index_of(trigger.rule)].rule + '"';
    }
  }
  throw ScenarioFault("triggers set each other off more than " + std::to_string(max_chain_length) +
                      " deep" + suspects);
}

Point point_in_unit_disc(Dice& dice) {
  while (true) {
    const Point point{2 * dice.fraction() - 1, 2 * dice.fraction() - 1};
    if (dot(point, point) <= 1) {
      return point;
    }
  }
}

}  // namespace

void Referee::open(GameKey key) {
  dice_.key = key;
  dice_.command = Dice(key, Stream::Command);
  dice_.combat = Dice(key, Stream::Combat);
  dice_.sealed = scenario_.casting;
  field_.board.lay_out(scenario_.table_size, scenario_.terrain);
  field_.seat_count = scenario_.seat_count;
  field_.clock.last_round = scenario_.rounds.value_or(0);
  for (const Seat seat : field_.all_seats()) {
    field_.seats[seat].head_start = scenario_.seat_head_starts[seat];
    field_.seats[seat].team = scenario_.teams[seat].value_or(Seat::None);
  }
  if (observer_ != nullptr) {
    observer_->begin(scenario_, field_);
  }
  Dice dice(key, Stream::Terrain);
  for (std::size_t position = 0; position < scenario_.terrain.size(); ++position) {
    const Feature& feature = scenario_.terrain[position];
    if (feature.jitter > 0) {
      const Point offset = point_in_unit_disc(dice) * feature.jitter;
      field_.board.shift_feature(position, offset);
      note("{} shifts by ({:.1f}, {:.1f})", feature.name, offset.x, offset.y);
    }
  }
  for (const Scatter& scatter : scenario_.scatters) {
    if (!scatter.is_placed_in_turns) {
      scatter_terrain(*this, scatter, dice.branch(scatter.dice_label));
    }
  }
  field_.south = scenario_.south ? *scenario_.south : static_cast<Edge>(dice.below(4));
  if (!scenario_.south) {
    count(scenario_.south_drawn[field_.south]);
  }
  if (!scenario_.south || field_.south != Edge::South) {
    note("the {} edge counts as south", edge_names[index_of(field_.south)]);
  }
}

void Referee::start_game(Seat starter) {
  Seat seat = starter;
  for (std::size_t order = 0; order < field_.seat_count; ++order) {
    SeatState& state = field_.seats[seat];
    state.order = state.opening_order = static_cast<int>(order);
    for (const TallyId tally : IdRange<TallyId>(scenario_.tally_names.size())) {
      state.head_start[tally] += scenario_.order_head_starts[order][tally];
      if (const SideRole* role = role_of(scenario_, field_, seat)) {
        state.head_start[tally] += role->head_start[tally];
      }
    }
    // The clock rests on the last seat, so that the next turn opens a round.
    field_.clock.active = seat;
    seat = field_.seat_after(seat);
  }
  field_.has_score_moved = true;
  report({.kind = EventKind::GameStart, .actor = starter});
}

void Referee::begin_turn() {
  Clock& clock = field_.clock;
  clock.active = field_.seat_after(clock.active);
  clock.turn_cut_short = false;
  if (field_.seats[clock.active].order == 0) {
    if (++clock.round > 1 && scenario_.deployment.starter_rolled_each_round) {
      roll_for_the_round(*this);
    }
    report({.kind = EventKind::RoundStart, .actor = clock.active, .amount = clock.round});
  }
  const std::uint64_t turn =
      static_cast<std::uint64_t>(clock.round) * max_seats + index_of(clock.active);
  dice_.command = Dice(dice_.key, Stream::Command).branch(turn);
  dice_.combat = Dice(dice_.key, Stream::Combat).branch(turn);
  report({.kind = EventKind::TurnStart, .actor = clock.active, .amount = clock.round});
  settle();
}

void Referee::end_turn() {
  end_own_turn();
  if (field_.seats[field_.seat_after(field_.clock.active)].order == 0) {
    end_shared_round();
  }
}

void Referee::begin_shared_round() {
  Clock& clock = field_.clock;
  report({.kind = EventKind::RoundStart, .actor = clock.active, .amount = ++clock.round});
  settle();
}

void Referee::begin_own_turn(Seat seat, int order) {
  field_.clock.active = seat;
  for (const Seat other : field_.all_seats()) {
    if (field_.seats[other].order == order) {
      std::swap(field_.seats[other].order, field_.seats[seat].order);
    }
  }
  report({.kind = EventKind::TurnStart, .actor = seat, .amount = field_.clock.round});
  settle();
}

void Referee::end_own_turn() {
  const Clock& clock = field_.clock;
  report({.kind = EventKind::TurnEnd, .actor = clock.active, .amount = clock.round});
  settle();
}

void Referee::end_shared_round() {
  const Clock& clock = field_.clock;
  report({.kind = EventKind::RoundEnd, .actor = clock.active, .amount = clock.round});
  settle();
  if (clock.round >= (scenario_.rounds ? clock.last_round : scenario_.round_cap)) {
    finish(scenario_.rounds ? EndingId::LastRound : EndingId::RoundCap);
  }
}

void Referee::restart_dice(std::uint64_t part) {
  const auto round = static_cast<std::uint64_t>(field_.clock.round);
  dice_.combat = Dice(dice_.key, Stream::Combat).branch(round).branch(part);
}

void Referee::report(const Event& event) {
  if (field_.is_over()) {
    return;
  }
  if (observer_ != nullptr) {
    observer_->event(event, field_);
  }
  if (scenario_.unheeded.contains(event.kind)) {
    return;
  }
  if (procedures_ != nullptr && event.kind == EventKind::TurnStart) {
    procedures_->open_turn();
    if (field_.is_over()) {
      return;
    }
  }
  if (chain_length_ == max_chain_length) {
    reject_endless_chain(scenario_, event.kind);
  }
  ++chain_length_;
  if (!field_.tokens.empty()) {
    handle_tokens(*this, event);
  }
  score_objectives(*this, event);
  if (!scenario_.untriggered.contains(event.kind)) {
    fire_triggers(*this, event);
  }
  if (!scenario_.untriggered.contains(EventKind::Entered)) [[unlikely]] {
    notice_entries(*this, event);
  }
  --chain_length_;
  if (event.kind < EventKind::GameEnd) {
    end_if_due(&event);
  }
}

void Referee::move(PieceId piece, const Route& route) {
  const Piece& mover = field_.board[piece];
  const Point last_bend = route.size() > 1 ? route[route.size() - 2] : mover.at;
  field_.board.place(piece, route.back(), heading(last_bend, route.back(), mover.facing));
}

void Referee::garrison(PieceId piece, FeatureId building) {
  field_.board.garrison(piece, building, scenario_.terrain[index_of(building)].shape);
}

void Referee::wound(PieceId piece, Seat actor, Cause cause, int wounds) {
  if (!field_.board[piece].on_table()) {
    return;
  }
  const int left = field_.board[piece].wounds_left - wounds;
  field_.board.set_wounds_left(piece, left);
  report({EventKind::Wounded, piece, actor, cause, wounds});
  if (left == 0) {
    remove_members(piece, 1, actor, cause);
  }
}

int Referee::remove_members(PieceId piece, int count, Seat actor, Cause cause) {
  const int removed = field_.board.remove_members(piece, count);
  if (removed > 0) {
    report_loss(piece, removed, actor, cause);
  }
  return removed;
}

void Referee::remove_member(PieceId piece, MemberId member, Seat actor, Cause cause) {
  field_.board.remove_member(piece, member);
  report_loss(piece, 1, actor, cause);
}

void Referee::report_loss(PieceId piece, int members, Seat actor, Cause cause) {
  const bool destroyed = field_.board[piece].strength == 0;
  report({EventKind::Loss, piece, actor, cause, members});
  if (destroyed) {
    report({EventKind::Destroyed, piece, actor, cause});
  }
}

void Referee::settle() {
  const auto waits_for_the_score = [](const Ending& ending) {
    return ending.when || ending.condition.reads_only_tallies();
  };
  if (scenario_.endings.empty() || (std::ranges::all_of(scenario_.endings, waits_for_the_score) &&
                                    !std::exchange(field_.has_score_moved, false))) {
    return;
  }
  end_if_due(nullptr);
}

void Referee::end_if_due(const Event* event) {
  for (const Ending& ending : scenario_.endings) {
    const bool due =
        ending.when ? event != nullptr && event->kind == ending.when->event : event == nullptr;
    if (!due) {
      continue;
    }
    for (const Seat seat : field_.all_seats()) {
      if ((!ending.when || ending.when->is_due(field_, seat)) &&
          ending.condition.holds({&field_, seat})) {
        finish(ending.id);
        return;
      }
    }
  }
}

void Referee::finish(EndingId ending) {
  if (!is_unfinished(ending)) {
    if (procedures_ != nullptr && !field_.is_over()) {
      procedures_->conclude();
    }
    report({.kind = EventKind::GameEnd, .actor = field_.clock.active});
  }
  if (field_.is_over()) {
    return;
  }
  field_.clock.ending = ending;
  const std::optional<Verdict> verdict =
      is_unfinished(ending) ? std::nullopt : judge(scenario_, field_);
  if (verdict) {
    count(verdict->rule);
    for (const RuleId bonus : verdict->bonuses) {
      count(bonus);
    }
    award_prizes(*this, verdict->winners(field_));
  } else if (!is_unfinished(ending)) {
    field_.clock.ending = EndingId::NoResult;
  }
  if (scenario_.spoils) {
    share_spoils(*this,
                 verdict && verdict->leaders.size() == 1 ? *verdict->leaders.begin() : Seat::None);
  }
}

void Referee::score(Seat seat, TallyId tally, int amount) {
  // Sums over allies, and over a campaign's stages, must fit an int too.
  constexpr int largest_tally = 50'000'000;
  const std::string& name = scenario_.tally_names[index_of(tally)];
  int& earned = field_.seats[seat].earned[tally];
  earned += amount;
  field_.has_score_moved = true;
  if (std::abs(earned) > largest_tally) {
    throw ScenarioFault("the tally \"" + name + "\" has passed fifty million");
  }
  note("{} {} {:+}, now {}", letter_of(seat), name, amount, field_.seats[seat].tally(tally));
}

}  // namespace evenfield
