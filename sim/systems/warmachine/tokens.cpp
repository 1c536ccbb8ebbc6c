#include "sim/systems/warmachine/tokens.hpp"

#include <algorithm>

#include "sim/core/slide.hpp"
#include "sim/referee/spoils.hpp"
#include "sim/referee/tokens.hpp"
#include "sim/systems/warmachine/conduct.hpp"

namespace evenfield::warmachine {
namespace {

TokenState& edit_token(Play& play, PieceId id) {
  return *std::ranges::find(play.edit().field.tokens, id, &TokenState::piece);
}

/// Some place that touches the model and has room, trying those ahead of it first.
std::optional<Point> room_beside(const View& view, PieceId token, PieceId beside) {
  constexpr int bearings = 24;
  constexpr Point turn = direction(1.0 / bearings);
  Point bearing = view.piece(beside).facing;
  for (int tried = 0; tried < bearings; ++tried, bearing = rotated(bearing, turn)) {
    if (const Point at = place_beside(view, token, beside, bearing);
        can_set_down(view, token, beside, at)) {
      return at;
    }
  }
  return std::nullopt;
}

bool allows_pick_up(const View& view, const Action& action) {
  const Conduct& conduct = view.model(action.model).conduct;
  const bool can_forfeit = action.forfeits == Forfeit::Movement ? can_move(view, action.model)
                                                                : can_act(view, action.model);
  return (conduct.has_run ? view.rules().options.pick_up_after_run
                          : can_forfeit && !conduct.has_charged && !conduct.pressed) &&
         !view.model(action.model).is_helpless() && view.piece(action.target).on_table() &&
         within(view.piece(action.model), view.piece(action.target), touching) &&
         may_lift(view, action.model, action.target);
}

bool allows_token_throw(const View& view, const Action& action) {
  const Options::Throwers throwers = view.rules().options.throwers;
  const bool is_able =
      throwers == Options::Throwers::AnyCarrier ||
      (throwers == Options::Throwers::Fists && view.working_fists(action.model) > 0);
  return is_able && can_make_special_attack(view, action.model) &&
         view.spendable(action.model) > 0 && is_direction(action.facing) &&
         dot(action.facing, view.piece(action.model).facing) >= 0;
}

void throw_token(Play& play, const Action& action) {
  Conduct& conduct = play.edit(action.model).conduct;
  play.spend(action.model, 1);
  play.count(Counted::TokenThrown);
  begin_attacks(conduct, Conduct::Attacks::Melee);
  conduct.initial_attacks_over = true;
  const Point aim = place_beside(play, action.target, action.model, action.facing) +
                    action.facing * throwing_range(play, action.model);
  const Point astray = play.roll_direction(action.facing);
  const int inches = (play.d6() + 1) / 2;
  const Point at =
      nearest_room(play.board(), action.target, aim + astray * static_cast<Length>(inches), astray);
  put_down_token(play.referee(), edit_token(play, action.target), at);
  play.tell(action.target, "deviates {} and lands at ({:.1f}, {:.1f})", inches, at.x, at.y);
}

}  // namespace

bool can_set_down(const View& view, PieceId token, PieceId beside, Point at) {
  const Piece& model = view.piece(beside);
  return std::abs(distance(at, model.at) - model.radius - view.piece(token).radius) <= touching &&
         view.board().has_room(token, at);
}

Point place_beside(const View& view, PieceId token, PieceId beside, Point direction) {
  return view.piece(beside).at +
         direction * (view.piece(beside).radius + view.piece(token).radius + tolerance);
}

bool may_lift(const View& view, PieceId id, PieceId token) {
  return may_bear(view.field(), view.scenario().tokens[view.token(token)->rule], id);
}

Length throwing_range(const View& view, PieceId id) {
  return static_cast<Length>(view.stat(id, Stat::Strength)) / 2;
}

bool allows_token_action(const View& view, const Action& action) {
  const TokenState* token = view.token(action.target);
  if (token == nullptr || view.squad_of(action.model).is_fleeing) {
    return false;
  }
  if (action.verb == Verb::PickUp) {
    return allows_pick_up(view, action);
  }
  if (token->bearer != action.model) {
    return false;
  }
  if (action.verb == Verb::ThrowToken) {
    return allows_token_throw(view, action);
  }
  return can_move(view, action.model) && can_act(view, action.model) &&
         can_set_down(view, action.target, action.model, action.at);
}

void apply_token_action(Play& play, const Action& action) {
  Conduct& conduct = play.edit(action.model).conduct;
  if (action.verb == Verb::PickUp) {
    forfeit(conduct, action.forfeits);
    conduct.is_done = conduct.has_run;
    pick_up_token(play.referee(), edit_token(play, action.target), action.model);
  } else if (action.verb == Verb::Drop) {
    forfeit(conduct, Forfeit::Movement);
    forfeit(conduct, Forfeit::Action);
    put_down_token(play.referee(), edit_token(play, action.target), action.at);
  } else {
    throw_token(play, action);
  }
  play.refresh(action.model);
  play.edit().is_unsettled = true;
}

void drop_tokens(Play& play, PieceId id, Seat placer) {
  const Piece& carrier = play.piece(id);
  // The board has dropped a dead carrier's tokens in a heap, where they would be in each other's
  // way.
  for (const TokenState& token : play.field().tokens) {
    if (token.bearer == id) {
      play.edit_board().link(token.piece, Link::CarriedBy, id);
    }
  }
  for (TokenState& token : play.edit().field.tokens) {
    if (token.bearer != id) {
      continue;
    }
    // It lies in some lawful place at once, so that the board is sound while the placer thinks.
    const std::optional<Point> beside = room_beside(play, token.piece, id);
    put_down_token(
        play.referee(), token,
        beside ? *beside : nearest_room(play.board(), token.piece, carrier.at, carrier.facing));
    if (beside) {
      play.begin(Placement{token.piece, id, placer == Seat::None ? carrier.seat : placer});
    }
  }
  play.refresh(id);
}

Next step(Play& /*play*/, Placement& placement) {
  return Prompt{placement.placer, Question::Place};
}

bool allows(const View& view, const Placement& placement, const Action& action) {
  return action.verb == Verb::Place &&
         can_set_down(view, placement.token, placement.beside, action.at);
}

void apply(Play& play, Placement& placement, const Action& action) {
  play.edit_board().place(placement.token, action.at, {0, 1});
  play.finish();
}

Next step(Play& play, Inheritance& inheritance) {
  if (inheritance.token == play.field().tokens.size()) {
    play.finish();
    return {};
  }
  const PieceId bearer = rightful_bearer(play.referee(), inheritance.token);
  if (bearer == PieceId::None) {
    ++inheritance.token;
    return {};
  }
  inheritance.bearer = bearer;
  if (play.scenario().spoils->owner_reassigns) {
    return Prompt{play.owner(bearer), Question::Assign};
  }
  apply(play, inheritance, {.verb = Verb::Assign, .model = bearer});
  return {};
}

bool allows(const View& view, const Inheritance& inheritance, const Action& action) {
  return action.verb == Verb::Assign && view.is_alive(action.model) &&
         view.owner(action.model) == view.owner(inheritance.bearer) &&
         (action.model == inheritance.bearer ||
          may_lift(view, action.model, view.field().tokens[inheritance.token].piece));
}

void apply(Play& play, Inheritance& inheritance, const Action& action) {
  inherit(play.referee(), inheritance.token++, action.model);
  play.refresh(action.model);
}

}  // namespace evenfield::warmachine
