#pragma once

// What an agent keeps in mind between decisions. All worth is in the points of the force lists.

#include "agents/flames/temper.hpp"
#include "agents/shortlist.hpp"
#include "agents/stakes.hpp"
#include "agents/style.hpp"
#include "sim/referee/control.hpp"
#include "sim/systems/flames/describe.hpp"

namespace evenfield::flames {

/// The ranges of weapons are multiples of this, or nearly.
inline constexpr Length range_band = 4;
inline constexpr unsigned last_band = 63;

/// From 1.
inline unsigned band_of(Length range) {
  return std::min(static_cast<unsigned>(std::max(range / range_band - tolerance, 0.0F)) + 1,
                  last_band);
}

/// What all of a platoon's teams can fire in one case.
struct Firepower {
  std::uint32_t circumstances;
  std::array<float, 2> dice;   ///< With no penalty to hit, and with one.
  std::array<float, 2> kills;  ///< If every one of them hit.
};

/// A platoon of either side, summed up.
struct Sheet {
  struct Kind {
    const TeamType* type;
    float count;
  };

  FixedList<Kind, 4> kinds;  ///< Of the teams that can fight. Any more count as the last.
  const TeamType* common = nullptr;
  std::uint32_t protection = 0;  ///< The same for any teams on which fire has the same effect.
  TeamSet able;
  TeamSet present;
  Point drawn_at;                      ///< Where the piece was when this was written.
  Point centre;                        ///< Of the teams that are with the leader.
  FeatureId ground = FeatureId::None;  ///< At the centre.
  Length spread = 0;
  Length reach = 0;
  Length stride = 0;  ///< In rough ground.
  float teams = 0;
  float count = 0;  ///< Of `able`.
  float team_worth = 0;
  float strength = 0;  ///< At close quarters.
  bool can_charge = false;

  // These are as they were when the turn, or else the step, began.
  float nerve = 0;     ///< Its chance to pass a Motivation test.
  float eviction = 0;  ///< What it is worth to drive an enemy from where he stands.
  float pin_worth = 0;
  bool is_concealed = false;
  bool has_gone_to_ground = false;
  bool is_bulletproof = false;

  float toll = 0;  ///< For a team, when the piece last had `tolled_teams` and `tolled_tags`.
  int tolled_teams = 0;
  TagSet tolled_tags;

  FixedList<Firepower, 12> known_fire;  ///< Working it out is dear, and the same cases recur.
  std::uint64_t range_limits = 0;       ///< A bit for each band beyond which its fire is different.

  [[nodiscard]] float worth() const { return team_worth * teams; }
};

/// Any beyond these are ignored.
inline constexpr std::size_t max_posts = 16;

/// A place that the scenario makes worth being at.
struct Post {
  Site site;
  Length reach = 0;  ///< From which a team counts as there.
  float gain = 0;
  float denial = 0;  ///< For keeping the enemy from it.
  PlatoonSet counting;
  bool is_decisive = false;  ///< One such is all that the side needs.
  bool is_line = false;      ///< An edge of the table, which no garrison can hold.
  PlatoonSet present;        ///< Of both sides, when the step began.
  float menace = 0;          ///< The enemy strength that is likely to come this way.
  float enemy_turns = endless;
  bool counts_at_the_end = false;  ///< And at no other time.

  [[nodiscard]] Length gap_to(Point at) const { return site.signed_distance(at) - reach; }
  /// Quicker than `gap_to`.
  [[nodiscard]] bool is_within(Length range, Point at) const {
    const Length limit = site.radius + reach + range;
    return site.area != nullptr ? gap_to(at) <= range
                                : limit >= 0 && distance_squared(at, site.at) <= square(limit);
  }
};
using Posts = FixedList<Post, max_posts>;

struct Duty {
  enum class Kind : std::uint8_t { Stay, Post, Hunt, Escort, Spot };

  Kind kind = Kind::Stay;
  std::size_t post = 0;
  PieceId other = PieceId::None;
  float pull = 0;  ///< The worth of a turn's progress.
};

/// Open ground where a marker might go.
struct Lookout {
  Point at;
  float traffic = 0;  ///< From 0 to 1, as enemies are likely to pass there.
};
using Lookouts = FixedList<Lookout, 12>;

struct Reading {
  ById<PieceId, Sheet, max_platoons> sheets;
  ById<PieceId, Duty, max_platoons> duties;
  Posts posts;
  Box round_the_posts;  ///< No place outside it is at any of them.
  Lookouts lookouts;
  std::optional<std::size_t> main_effort;
  const Temper* temper = &steady;
  float victory = 0;
  float urgency = 0;  ///< From 0 to 1, as the time for a decisive post runs out.
  PlatoonSet own;     ///< On the table, like `enemies`.
  PlatoonSet enemies;
  float odds = 1;    ///< Its strength, with what is to come, for the enemy's on the table.
  float unseen = 0;  ///< What the enemy has declared, and not yet shown.
};

inline const Temper& usual_temper(const Ruleset& rules) {
  return rules.has_tolls ? measured : steady;
}

/// All that an agent has at hand for one decision.
struct Context {
  const View& view;
  Seat seat;
  const Style& style;
  const Stakes& stakes;
  Judgement& judgement;
  Reading& reading;

  [[nodiscard]] const Sheet& sheet(PieceId id) const { return reading.sheets[id]; }
  [[nodiscard]] const Temper& temper() const { return *reading.temper; }
  /// Its own, with this one.
  [[nodiscard]] int turns_left() const {
    const Clock& clock = view.field().clock;
    return (clock.last_round > 0 ? clock.last_round : view.scenario().round_cap) -
           std::max(clock.round, 1) + 1;
  }
  [[nodiscard]] bool has_last_word() const {
    const Clock& clock = view.field().clock;
    return clock.round == clock.last_round && view.field().seats[seat].order == 1;
  }
  [[nodiscard]] bool is_late(PieceId id) const {
    return view.platoon(id).berth == Berth::Reserve || view.platoon(id).berth == Berth::Ordered;
  }
  [[nodiscard]] Seat enemy() const { return enemy_of(seat); }
  /// Where the platoon is, or else the nearest place to `goal` at which it might appear.
  [[nodiscard]] Point whereabouts(PieceId id, Point goal) const;
  /// On the table, or known to be still to come on.
  [[nodiscard]] PlatoonSet in_play(Seat side) const;
};

using Shortlist = ShortlistOf<Context, Action>;

/// Rewrites the sheets of those that have changed.
void update_sheets(const Context& context, PlatoonSet among);
/// Notes what holds for the whole of the seat's turn: nerve, and how the enemy has taken cover.
void note_stances(const Context& context);
/// What it would give away by leaving the table now, beyond what it has given already.
float cost_of_withdrawing(const Context& context, PieceId id);
/// Puts a price on every team. Once a turn is enough.
void price_teams(const Context& context);

}  // namespace evenfield::flames
