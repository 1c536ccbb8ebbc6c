#include "sim/systems/warmachine/muster.hpp"

#include "sim/referee/roles.hpp"
#include "sim/referee/tokens.hpp"

namespace evenfield::warmachine {
namespace {

void muster_army(Play& play, Seat seat, std::size_t order) {
  State& state = play.edit();
  Side& side = play.edit(seat);
  const bool has_role = role_of(play.scenario(), state.field, seat) != nullptr;
  side.army =
      play.rules().armies[seat][order][has_role ? index_of(state.field.seats[seat].role) : 0].get();
  PieceId squad = PieceId::None;
  for (const Profile& profile : side.army->models) {
    const auto id = static_cast<PieceId>(state.models.items.size());
    squad = squad != PieceId::None && profile.kind == Kind::Trooper &&
                    play.profile(squad).entry == profile.entry
                ? squad
                : id;
    Piece piece = piece_for(profile, seat);
    piece.unit = static_cast<std::uint8_t>(profile.kind == Kind::Trooper ? index_of(squad) + 1 : 0);
    state.field.board.add(piece);
    state.models.items.push_back({.profile = &profile,
                                  .essence = profile.is_caster() ? profile.essence : 0,
                                  .squad = squad});
    state.squads.items.push_back({.leader = id});
    state.squads[squad].members.insert(id);
    side.models.insert(id);
    state.alive.insert(id);
    if (profile.has(Ability::Terror)) {
      state.terrifying.insert(id);
    }
    side.caster = profile.is_caster() ? id : side.caster;
  }
}

}  // namespace

Piece piece_for(const Profile& profile, Seat seat) {
  return {.base_radius = profile.radius,
          .seat = seat,
          .group = profile.entry,
          .worth = profile.points,
          .tags = profile.tags,
          .name = profile.name,
          .wounds_left = static_cast<std::uint8_t>(profile.track.all.size())};
}

void muster(Play& play) {
  const Field& field = play.field();
  BySeat<std::size_t> orders;
  Seat next = foreseen_starter(play.scenario(), field, play.referee().dice().key);
  for (std::size_t order = 0; order < field.seat_count; ++order, next = field.seat_after(next)) {
    orders[next] = order;
  }
  for (const Seat seat : field.all_seats()) {
    muster_army(play, seat, orders[seat]);
  }
  lay_tokens(play.referee());
  play.refresh(play.state().alive);
}

}  // namespace evenfield::warmachine
