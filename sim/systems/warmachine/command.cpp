#include "sim/systems/warmachine/command.hpp"

namespace evenfield::warmachine {
namespace {

bool passes_check(Play& play, PieceId member, std::string_view purpose) {
  const PieceId leader = play.squad_of(member).leader;
  const Faces faces = play.roll(2);
  const int command = play.stat(leader, Stat::Command);
  const bool passes = sum_of(faces) <= command;
  play.tell_roll(purpose, faces, "against {}'s CMD {}: {}", play.piece(leader).name, command,
                 passes ? "passed" : "failed");
  return passes;
}

void check_or_flee(Play& play, PieceId member, std::string_view purpose) {
  Squad& squad = play.edit_squad(member);
  if (!play.profile(member).can_flee() || squad.is_fleeing || passes_check(play, member, purpose)) {
    return;
  }
  squad.is_fleeing = true;
  play.count(Counted::Flight);
  play.refresh(play.squad_mates(member));
  play.tell(squad.leader, "flees");
}

void check_for_terror(Play& play, PieceId victim, PieceId source) {
  const PieceId squad = play.model(victim).squad;
  if (play.profile(source).has(Ability::Terror) && !play.state().terror_faced.contains(squad)) {
    play.edit().terror_faced.insert(squad);
    check_or_flee(play, victim, "terror");
  }
}

}  // namespace

void mourn_trooper(Play& play, PieceId fallen) {
  Squad& squad = play.edit_squad(fallen);
  const ModelSet survivors = play.squad_mates(fallen);
  if (squad.leader == fallen) {
    squad.leader = *survivors.begin();
    for (const PieceId id : survivors) {
      squad.leader = gap(play.piece(id), play.piece(fallen)) <
                             gap(play.piece(squad.leader), play.piece(fallen))
                         ? id
                         : squad.leader;
    }
  }
  if (2 * survivors.size() <= squad.at_turn_start) {
    squad.at_turn_start = 0;
    check_or_flee(play, fallen, "heavy losses");
  }
}

ModelSet terror_melee(const View& view, PieceId id) {
  const Profile& profile = view.profile(id);
  ModelSet foes;
  if (profile.has(Ability::Terror)) {
    return view.in_melee_with(id);
  }
  for (const PieceId enemy :
       profile.can_flee() ? view.state().terrifying& view.enemies_of(view.owner(id)) : ModelSet{}) {
    if (view.engages(enemy, id) || view.engages(id, enemy)) {
      foes.insert(enemy);
    }
  }
  return foes;
}

void face_terror(Play& play, PieceId mover, ModelSet met) {
  for (const PieceId enemy : met) {
    check_for_terror(play, mover, enemy);
    check_for_terror(play, enemy, mover);
  }
}

void try_to_rally(Play& play, PieceId member) {
  Squad& squad = play.edit_squad(member);
  if (squad.is_fleeing && play.is_alive(squad.leader) && passes_check(play, member, "rally")) {
    squad.is_fleeing = false;
    play.refresh(play.squad_mates(member));
  }
}

}  // namespace evenfield::warmachine
