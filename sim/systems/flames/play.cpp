#include "sim/systems/flames/play.hpp"

#include "sim/systems/flames/morale.hpp"

namespace evenfield::flames {

bool Play::holds_nerve(PieceId id, std::string_view purpose) {
  const int need = motivation_test(id);
  return passes(id, purpose, need) ||
         (is_joined(id) && passes(id, "again, with the company commander", need));
}

int Play::visibility_of(PieceId id) {
  int& face = edit(id).deeds.visibility;
  face = face > 0 ? face : roll(id, "for visibility");
  return face;
}

void Play::tell_roll(std::string_view who, std::string_view purpose, std::span<const int> faces,
                     int need) const {
  journal()->roll(fmt::format("{}, {}", who, purpose), faces,
                  need > 0 ? fmt::format("needs {}+", need) : "");
}

void Play::put(TeamId id, Point at, Point facing) {
  Member& member = edit_board().edit_member(id.platoon, id.member);
  member.at = at;
  member.ground = ground().feature_at(at);
  edit(id).facing = facing;
}

void Play::refresh(PieceId id) {
  if (teams(id).empty()) {
    return;
  }
  edit(id).commander = leader(id).member;
  const TeamSet active = able(id);
  for (const MemberId member : teams(id)) {
    edit_board().edit_member(id, member).is_idle = !active.contains(member);
  }
  note_damage(id);
  TagSet tags = piece(id).tags - TagSet{tag_of(Mark::Pinned), tag_of(Mark::DugIn)};
  if (platoon(id).is_pinned) {
    tags.insert(tag_of(Mark::Pinned));
  }
  if (2 * (platoon(id).dug_in & teams(id)).size() > teams(id).size()) {
    tags.insert(tag_of(Mark::DugIn));
  }
  edit_board().set_tags(id, tags);
  edit_board().enclose(id, team(leader(id)).facing);
}

void Play::note_damage(PieceId id) {
  const TeamSet bailed = platoon(id).bailed & teams(id);
  if (bailed.empty() && !is(id, Mark::Bailed)) {
    return;
  }
  edit_board().set_tags(id, piece(id).tags - TagSet{tag_of(Mark::Bailed), tag_of(Mark::Crippled)});
  if (!bailed.empty()) {
    mark(id, Mark::Bailed);
  }
  if (!bailed.empty() && 2 * (teams(id) - bailed).size() <= piece(id).full_strength) {
    mark(id, Mark::Crippled);
  }
}

void Play::take_in_table() {
  for (std::size_t position = scenario().terrain.size(); position < board().terrain().size();
       ++position) {
    const Feature& feature = board().terrain()[position];
    GroundKind kind = rules().ground_kinds[feature.kind];
    kind.name = feature.name;
    edited_.ground.add(static_cast<FeatureId>(position), feature.shape, kind);
  }
}

void Play::open_turn() { test_company_morale(*this, field().clock.active); }

}  // namespace evenfield::flames
