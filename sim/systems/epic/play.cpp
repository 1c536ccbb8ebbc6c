#include "sim/systems/epic/play.hpp"

#include "sim/systems/epic/scoring.hpp"

namespace evenfield::epic {

bool Play::passes_leadership(PieceId id, std::string_view purpose) {
  if (detachment(id).blasts == 0) {
    return true;
  }
  const int need = std::min(detachment(id).blasts + 1 - leadership_bonus(id), 6);
  if (passes(id, purpose, need) || (is_stubborn(id) && passes(id, "again, being stubborn", need))) {
    return true;
  }
  count(Counted::FailedLeadership);
  return false;
}

void Play::write_roll(std::string_view who, std::string_view purpose, std::span<const int> faces,
                      int need) const {
  journal()->roll(fmt::format("{}, {}", who, purpose), faces,
                  need > 0 ? fmt::format("needs {}+", need) : "");
}

PieceId Play::enlist(Piece piece, std::span<const UnitType* const> types) {
  if (edited_.detachments.items.full() ||
      edited_.units.size() + types.size() > max_spread_members) {
    throw ScenarioFault(fmt::format(
        "the armies are too large: a game holds {} units, and {} detachments and objectives",
        max_spread_members, max_detachments));
  }
  Detachment& record = edited_.detachments.items.emplace_back();
  if (types.empty()) {
    return edit_board().add(piece);
  }
  for (const UnitType* type : types) {
    edited_.units.push_back({type, static_cast<std::uint8_t>(type->damage_capacity),
                             static_cast<std::uint8_t>(type->shields)});
    record.full_size += type->damage_capacity;
    record.cost += type->cost;
    piece.tags.insert(static_cast<Tag>(type->arm));
    if (type->is_artillery) {
      piece.tags.insert(tag_of(Mark::Artillery));
    }
  }
  record.morale = (record.cost + numbers().points_per_morale - 1) / numbers().points_per_morale;
  piece.strength = static_cast<int>(types.size());
  piece.worth = static_cast<float>(record.cost) / static_cast<float>(piece.strength);
  piece.base_radius =
      types.front()->arm == Arm::Engine ? numbers().engine_radius : numbers().unit_radius;
  const PieceId id = edit_board().add_spread(piece);
  edit(piece.seat).detachments.insert(id);
  return id;
}

void Play::add_feature(const Feature& feature) {
  edit_board().add_feature(feature);
  take_in_table();
}

void Play::take_in_table() {
  while (edited_.patches.size() < board().terrain().size()) {
    const auto id = static_cast<FeatureId>(edited_.patches.size());
    edited_.patches.push_back({board()[id].shape.bounds(), id, &rules().grounds[board()[id].kind]});
  }
}

void Play::put(UnitId id, Point at, std::span<const Patch> ground) {
  edit_board().edit_member(id.detachment, id.member).at = at;
  Unit& moved = edit(id);
  Detachment& record = edit(id.detachment);
  moved.armour_bonus = 0;
  record.in_cover.erase(id.member);
  record.away.erase(id.member);
  for (const Patch& patch : ground) {
    const Feature& feature = board()[patch.feature];
    if (!patch.bounds.contains(at) || !feature.shape.contains(at)) {
      continue;
    }
    if (feature.cover != Cover::None) {
      record.in_cover.insert(id.member);
    }
    if (moved.type->arm == Arm::Infantry) {
      moved.armour_bonus =
          std::max(moved.armour_bonus, static_cast<std::uint8_t>(patch.kind->infantry_armour));
    }
  }
}

void Play::refresh(PieceId id) {
  const UnitSet present = units(id);
  if (present.empty()) {
    edit(owner(id)).present.erase(id);
  } else {
    edit(owner(id)).present.insert(id);
  }
  if (!piece(id).on_table()) {
    return;
  }
  const bool is_idle =
      is(id, Mark::Strongpoint) || (is(id, Mark::Broken) && !rules().counters.broken_units_count);
  for (const MemberId member : piece(id).members) {
    edit_board().edit_member(id, member).is_idle = is_idle || !present.contains(member);
  }
  edit_board().enclose(id, piece(id).facing);
  // Whatever it carries comes along.
  edit_board().place(id, piece(id).at, piece(id).facing);
}

void Play::set_broken(PieceId id, bool is_broken) {
  const TagSet broken{tag_of(Mark::Broken)};
  edit_board().set_tags(id, is_broken ? piece(id).tags | broken : piece(id).tags - broken);
  refresh(id);
}

void Play::conclude() { score_the_end(*this); }

}  // namespace evenfield::epic
