#include "sim/systems/warmachine/harm.hpp"

#include <algorithm>

#include "sim/systems/warmachine/attack.hpp"
#include "sim/systems/warmachine/command.hpp"
#include "sim/systems/warmachine/tokens.hpp"

namespace evenfield::warmachine {
namespace {

constexpr std::array<std::string_view, part_count> part_names{
    "left arm", "right arm", "movement", "cortex", "arc node", "mind", "body", "spirit"};

void lose_battlegroup(Play& play, Seat seat) {
  for (const PieceId id : play.standing(seat)) {
    play.edit_squad(id).enchantment = nullptr;
    if (play.profile(id).is_jack_or_beast()) {
      play.edit(id).is_masterless = true;
      play.edit(id).essence = 0;
      play.tell(id, "goes {}", play.profile(id).kind == Kind::Warjack ? "inert" : "wild");
      if (play.rules().options.masterless_drop) {
        drop_tokens(play, id, seat);
      }
    }
    play.refresh(id);
  }
}

void reave(Play& play, PieceId beast) {
  const PieceId warlock = play.side(play.owner(beast)).caster;
  const int taken = std::min(play.model(beast).essence,
                             play.profile(warlock).essence - play.model(warlock).essence);
  if (taken > 0) {
    play.edit(warlock).essence += taken;
    play.tell(warlock, "reaves {} fury", taken);
  }
}

/// The model is already off the board. `reaves` is for a beast that an enemy has killed.
void bury(Play& play, PieceId id, Seat by, bool reaves) {
  const Piece& piece = play.piece(id);
  const Profile& profile = play.profile(id);
  play.edit().alive.erase(id);
  play.edit().is_unsettled = true;
  if (profile.kind == Kind::Warbeast && reaves && play.is_in_control(id)) {
    reave(play, id);
  }
  play.edit(id).essence = 0;
  if (piece.status == Status::Destroyed) {
    drop_tokens(play, id, by);
    if (profile.kind == Kind::Warjack) {
      play.edit_board().add_feature({.shape = Shape::circle(piece.at, piece.radius),
                                     .going = Going::Uneven,
                                     .cover = Cover::Hard,
                                     .name = "wreck"});
    }
  }
  if (profile.is_caster()) {
    lose_battlegroup(play, piece.seat);
  }
  if (play.squad_mates(id).empty()) {
    play.edit_squad(id).enchantment = nullptr;
  } else {
    mourn_trooper(play, id);
  }
}

void mark_boxes(Play& play, PieceId id, int points, std::optional<int> column) {
  Model& model = play.edit(id);
  const DamageTrack& track = model.profile->track;
  if (!column && !track.is_plain) {
    const Faces face = play.roll(1);
    column = face.front() - 1;
    play.tell_roll("column", face, "");
  }
  model.marked = track.with_damage(model.marked, column.value_or(0), points);
  const Parts before = std::exchange(model.crippled, track.crippled(model.marked));
  if (model.crippled == before || model.marked == track.all) {
    return;
  }
  for (const Part part : model.crippled - before) {
    play.tell(id, "has its {} crippled", part_names[index_of(part)]);
  }
  model.essence = model.crippled.contains(Part::Cortex) ? 0 : model.essence;
  play.refresh(id);
}

/// A transfer is the warlock's own doing, so he cannot take back the fury of a beast that it kills.
int take_damage(Play& play, PieceId id, const Harm& harm, bool is_transfer) {
  const int points = std::min<int>(harm.points, play.piece(id).wounds_left);
  if (points <= 0 || !play.is_alive(id)) {
    return harm.points;
  }
  const int to_drop = play.damage_to_drop(id);
  mark_boxes(play, id, points, harm.column);
  play.edit(id).recent_damage += points;
  ++play.edit(id).revision.wounds;

  play.referee().wound(id, harm.by, harm.cause, points);
  if (!play.piece(id).on_table()) {
    bury(play, id, harm.by, !is_transfer && harm.by != play.owner(id));
  } else if (to_drop > 0 && points >= to_drop && play.is_carrier(id)) {
    play.count(Counted::TokenShakenLoose);
    drop_tokens(play, id, harm.by);
  }
  return harm.points - points;
}

Harm harm_of(const View& view, const Damage& damage, int points) {
  return {points, view.owner(damage.attacker), damage.cause, damage.column};
}

int roll_damage(Play& play, const Damage& damage, PieceId victim) {
  if (damage.dice == 0) {
    return 1;
  }
  const Faces faces = play.roll(damage.dice);
  const int armour = armour_against(play, victim, damage.origin);
  const int points = std::max(sum_of(faces) + damage.power - armour, 0);
  if (play.journal() != nullptr) {
    play.tell_roll("damage", faces, "+ {} against {}'s ARM {}: {}", damage.power,
                   play.piece(victim).name, armour, points);
  }
  return points;
}

}  // namespace

int suffer(Play& play, PieceId id, const Harm& harm) { return take_damage(play, id, harm, false); }

void heal(Play& play, PieceId id, int points) {
  Model& model = play.edit(id);
  const DamageTrack& track = model.profile->track;
  for (int point = 0; point < points; ++point) {
    model.marked = track.with_one_healed(model.marked);
  }
  model.crippled = track.crippled(model.marked);
  play.edit_board().set_wounds_left(id, (track.all - model.marked).size());
  play.refresh(id);
}

void notice_removals(Play& play) {
  for (const PieceId id : play.state().alive) {
    if (!play.piece(id).on_table()) {
      bury(play, id, Seat::None, false);
    }
  }
}

Next step(Play& play, Damage& damage) {
  if (damage.sufferer != PieceId::None) {
    return Prompt{play.owner(damage.sufferer), Question::Transfer};
  }
  damage.victims = damage.victims & play.state().alive;
  if (damage.victims.empty()) {
    play.finish();
    return {};
  }
  const PieceId victim = *damage.victims.begin();
  damage.victims.erase(victim);
  damage.points = roll_damage(play, damage, victim);
  if (damage.points > 0 && play.model(victim).essence > 0 &&
      !play.transfer_targets(victim).empty()) {
    damage.sufferer = victim;
  } else {
    suffer(play, victim, harm_of(play, damage, damage.points));
  }
  return {};
}

bool allows(const View& view, const Damage& damage, const Action& action) {
  return action.verb == Verb::Pass ||
         (action.verb == Verb::Transfer && view.is_alive(action.target) &&
          view.transfer_targets(damage.sufferer).contains(action.target));
}

void apply(Play& play, Damage& damage, const Action& action) {
  const PieceId warlock = std::exchange(damage.sufferer, PieceId::None);
  Harm harm = harm_of(play, damage, damage.points);
  if (action.verb == Verb::Transfer) {
    play.spend(warlock, 1);
    play.count(Counted::Transfer);
    harm.column.reset();
    harm.points = take_damage(play, action.target, harm, true);
  }
  suffer(play, warlock, harm);
}

}  // namespace evenfield::warmachine
