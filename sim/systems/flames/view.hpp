#pragma once

#include "sim/core/spread.hpp"
#include "sim/referee/position.hpp"
#include "sim/systems/flames/state.hpp"

namespace evenfield::flames {

/// A team's base on the table.
struct Base {
  Point at;
  Length radius = 0;
};

inline Length gap(Base first, Base second) {
  return distance(first.at, second.at) - first.radius - second.radius;
}
inline bool within(Base first, Base second, Length range) {
  return distance_squared(first.at, second.at) <=
         square(first.radius + second.radius + range + tolerance);
}

struct NearestTeam {
  TeamId team;
  Length gap = endless;

  [[nodiscard]] bool exists() const { return team.platoon != PieceId::None; }
};

/// Questions about a position, for the rules and for agents.
class View : public Position<Ruleset, State> {
 public:
  using Position::Position;

  using Position::name_of;
  [[nodiscard]] std::string name_of(TeamId id) const;

  [[nodiscard]] const Options& options() const { return rules().options; }
  [[nodiscard]] const Landscape& ground() const { return state().ground; }

  [[nodiscard]] const Platoon& platoon(PieceId id) const { return state().platoons[id]; }
  [[nodiscard]] const Side& side(Seat seat) const { return state().sides[seat]; }
  [[nodiscard]] const Terms& terms(PieceId id) const { return *side(owner(id)).terms; }
  [[nodiscard]] bool is(PieceId id, Mark mark) const {
    return piece(id).tags.contains(tag_of(mark));
  }
  [[nodiscard]] bool is_ones_own(PieceId id, Seat seat) const {
    return index_of(id) < max_platoons && side(seat).pieces.contains(id);
  }

  [[nodiscard]] std::size_t position_of(TeamId id) const {
    return static_cast<std::size_t>(piece(id.platoon).first_member) + index_of(id.member);
  }
  [[nodiscard]] const Team& team(TeamId id) const { return state().teams[position_of(id)]; }
  [[nodiscard]] const TeamType& type(TeamId id) const { return *team(id).type; }
  [[nodiscard]] Point at(TeamId id) const {
    return board().member(piece(id.platoon), id.member).at;
  }
  [[nodiscard]] Base base(TeamId id) const { return {at(id), piece(id.platoon).base_radius}; }
  [[nodiscard]] Base circle(PieceId id) const { return {piece(id).at, piece(id).radius}; }
  [[nodiscard]] const GroundKind& ground_under(TeamId id) const {
    return ground()[board().member(piece(id.platoon), id.member).ground];
  }

  [[nodiscard]] TeamSet teams(PieceId id) const { return piece(id).members; }
  /// Those that can move, shoot and fight.
  [[nodiscard]] TeamSet able(PieceId id) const {
    return teams(id) - platoon(id).bogged - platoon(id).bailed;
  }
  /// The commander's team, or else the first that can move, or that is left.
  [[nodiscard]] TeamId leader(PieceId id) const {
    const TeamSet fit = able(id).empty() ? teams(id) : able(id);
    return {id, fit.contains(platoon(id).commander) ? platoon(id).commander : *fit.begin()};
  }
  [[nodiscard]] bool is_armoured(PieceId id) const {
    return (teams(id) - platoon(id).armoured).empty();
  }
  [[nodiscard]] bool is_held_down(TeamId id) const {
    return platoon(id.platoon).is_pinned && !platoon(id.platoon).armoured.contains(id.member) &&
           !ground_under(id).shelters;
  }

  [[nodiscard]] PlatoonSet on_table(Seat seat) const;
  [[nodiscard]] PlatoonSet enemies(PieceId id) const { return on_table(enemy_of(owner(id))); }
  [[nodiscard]] PlatoonSet waiting_in(Seat seat, Berth berth) const;
  /// Those of them on the table whose circles come within range of the base.
  [[nodiscard]] PlatoonSet near(PlatoonSet among, Base base, Length range) const;
  [[nodiscard]] NearestTeam nearest(PlatoonSet among, Base base) const;
  /// The teams of one platoon that are within range of any team of the others.
  [[nodiscard]] TeamSet teams_near(PieceId id, PlatoonSet others, Length range) const;

  /// After the scenario's modifiers.
  [[nodiscard]] float stat(PieceId id, Stat stat, float base) const {
    return rules().has_modifiers ? modified(id, stat, base) : base;
  }
  [[nodiscard]] bool may(PieceId id, Stat deed) const { return stat(id, deed, 1) > 0; }
  [[nodiscard]] int skill_test(PieceId id) const { return need(id, Stat::Skill, rating(id).test); }
  [[nodiscard]] int hit_on(PieceId id) const { return need(id, Stat::HitOn, rating(id).hit_on); }
  [[nodiscard]] int motivation_test(PieceId id) const {
    return need(id, Stat::Motivation, numbers().motivation_tests[platoon(id).motivation]);
  }
  /// Of a team with no armour.
  [[nodiscard]] int save(TeamId id) const {
    return need(
        id.platoon, Stat::Save,
        type(id).mobility == Mobility::Infantry ? numbers().infantry_save : numbers().gun_save);
  }
  [[nodiscard]] Length command_distance(PieceId id) const {
    return is(id, Mark::Tank) ? rating(id).tank_command : rating(id).command;
  }
  /// The company commander is within command distance of it.
  [[nodiscard]] bool is_joined(PieceId id) const;

  /// Wherever it is seen from.
  [[nodiscard]] bool is_concealed(TeamId id) const;
  [[nodiscard]] bool has_gone_to_ground(TeamId id) const {
    const Deeds& deeds = platoon(id.platoon).deeds;
    return !(deeds.moved | deeds.fired).contains(id.member) && !deeds.has_assaulted;
  }
  [[nodiscard]] bool is_bulletproof(TeamId id) const {
    return platoon(id.platoon).dug_in.contains(id.member) || ground_under(id).is_bulletproof;
  }
  /// Whether the place is ahead of the team's front line.
  [[nodiscard]] bool faces(TeamId id, Point place) const {
    return dot(place - at(id), team(id).facing) > piece(id.platoon).base_radius;
  }

 private:
  [[nodiscard]] const Rating& rating(PieceId id) const {
    return numbers().ratings[platoon(id).skill];
  }
  [[nodiscard]] float modified(PieceId id, Stat stat, float base) const;
  [[nodiscard]] int need(PieceId id, Stat which, int base) const {
    return rules().has_modifiers
               ? std::max(static_cast<int>(modified(id, which, static_cast<float>(base))), 1)
               : base;
  }
};

/// Whether the ground itself hides such a team.
inline bool conceals(const GroundKind& kind, Mobility mobility) {
  return kind.conceals == Conceals::Everybody ||
         (kind.conceals == Conceals::Foot && goes_on_foot(mobility));
}

}  // namespace evenfield::flames
