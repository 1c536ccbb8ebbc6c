#include "agents/mordheim/deployment.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "agents/deployment.hpp"
#include "agents/mordheim/appraisal.hpp"
#include "agents/mordheim/odds.hpp"
#include "sim/core/room.hpp"
#include "sim/systems/mordheim/charts.hpp"
#include "sim/systems/mordheim/muster.hpp"

namespace evenfield::mordheim {
namespace {

constexpr float swamp_cost = 1.5F;
/// How far along its road a wagon is best waited for.
constexpr float ambush_lead = 22;
/// For each inch nearer, like the next.
constexpr float hazard_cost = 0.6F;
constexpr float enemy_pull = 0.2F;

constexpr std::size_t most_places = 96;
constexpr int places_near_friends = 8;
constexpr int places_anywhere = 4;
constexpr int places_by_each_shelter = 4;
/// The rows of a lattice of equal triangles are this far apart, in sides.
constexpr float row_share = 0.8661F;

struct Place {
  Point at;
  float ground = 0;
  float company = 0;
  float reach = 0;  ///< Nearness to the enemy, or to the quarry's road.
  float lot = 0;    ///< The three as the judgement weighs them.
};

/// Where a side may use every edge, its marksmen draw the enemy from the edge that he is nearest
/// to, and the rest come at him from behind.
Zone band_for(const Context& context, PieceId id) {
  const View& view = context.view;
  Zone zone = current_zone(view.scenario(), view.field());
  if (zone.rim == 0) {
    return zone;
  }
  Point lean = zone.facing * -tolerance;
  for (const PieceId enemy : view.rival_warriors(context.seat)) {
    lean = lean + view.piece(enemy).at - view.board().table().centre();
  }
  const Edge front = std::ranges::min({Edge::South, Edge::West, Edge::North, Edge::East}, {},
                                      [&](Edge edge) { return dot(lean, inwards_from(edge)); });
  const bool goes_round =
      !context.reading.sheets[id].is_marksman() && !view.rival_warriors(context.seat).empty();
  zone.facing = inwards_from(goes_round ? opposite_of(front) : front);
  return zone.home_part();
}

class Deployer {
 public:
  Deployer(const Context& context, PieceId id)
      : context_(context),
        view_(context.view),
        id_(id),
        piece_(view_.piece(id)),
        step_(current_step(view_.scenario(), view_.field())),
        zone_(band_for(context, id)),
        room_(zone_.bounds.shrunk(piece_.radius + touching)),
        friends_((view_.warriors_of(context.seat) - view_.state().aboard) |
                 (view_.state().vehicles & view_.side(context.seat).roster)),
        enemies_(view_.rival_warriors(context.seat) | view_.enemy_wagons(context.seat)) {}

  Action choose(int pattern) {
    if (context_.reading.has_places) {
      context_.pursue(id_, room_.centre(), outlook_);
    }
    if (view_.model(id_).warrior == nullptr) {
      propose_for_wagon();
    } else if (step_.spacing > 0) {
      propose_lattice(pattern);
    } else if (step_.hidden) {
      propose_hiding_places();
    } else {
      propose_in_company();
    }
    Shortlist shortlist(context_, "Where {} deploys", id_);
    for (int legal = 0; legal < 2 && !places_.empty();) {
      Place* const next = std::ranges::max_element(places_, {}, &Place::lot);
      const Place place = std::exchange(*next, places_.back());
      places_.pop_back();
      if (keeps_spacing(view_.scenario(), view_.field(), id_, place.at) &&
          allows_deployment(view_, deploy_at(place.at))) {
        ++legal;
        shortlist.consider(
            deploy_at(place.at),
            {{"the ground", place.ground}, {"company", place.company}, {"reach", place.reach}});
      }
    }
    return shortlist.has_option() ? shortlist.choice() : last_resort();
  }

 private:
  [[nodiscard]] Action deploy_at(Point place) const {
    return {.verb = Verb::SetUp, .setup = {.piece = id_, .at = place}};
  }

  [[nodiscard]] Action last_resort() const {
    for (const bool spaced : {true, false}) {
      const std::optional<Point> place = find_place(view_.scenario(), view_.field(), id_, spaced);
      if (place && allows_deployment(view_, deploy_at(*place))) {
        return deploy_at(*place);
      }
    }
    if (!step_.hidden) {
      throw NoRoom(view_.field(), id_);
    }
    return {.model = id_};
  }

  [[nodiscard]] Point random_in(Box box) const { return random_point_in(box, context_.dice()); }

  [[nodiscard]] Point clamped(Point place) const {
    place = {std::max(std::min(place.x, room_.high.x), room_.low.x),
             std::max(std::min(place.y, room_.high.y), room_.low.y)};
    return zone_.rounded_off(place, piece_.radius + touching);
  }

  /// Drawn back, if need be, until it keeps the step's clearance.
  [[nodiscard]] Point cleared(Point place) const {
    for (int tries = 0; tries < 4; ++tries) {
      const Length lacking = clearance_lacking(view_.scenario(), view_.field(), id_, place);
      if (lacking <= 0) {
        break;
      }
      place = clamped(place - zone_.facing * (2 * lacking + 0.5F));
    }
    return place;
  }

  /// As far forward as the zone, and any distance behind the enemy, allow.
  [[nodiscard]] Length front_line() const {
    Length front = std::max(dot(room_.low, zone_.facing), dot(room_.high, zone_.facing));
    for (const PieceId enemy : step_.behind > 0 ? enemies_ - view_.state().aboard : ModelSet{}) {
      const Piece& other = view_.piece(enemy);
      front = std::min(front, dot(other.at, zone_.facing) - other.radius - piece_.radius -
                                  step_.behind - touching);
    }
    return front;
  }

  [[nodiscard]] float ground_at(Point place) const {
    const Ground ground = view_.ground();
    float worth = ground.patch_at(place, {Effect::Sinking}) != nullptr ? -swamp_cost : 0;
    worth -=
        ground.patch_at(place, {Effect::VeryDifficult, Effect::Difficult}) != nullptr ? 0.1F : 0;
    worth -= ground.patch_at(place, {Effect::Frightening}) != nullptr ? swamp_cost : 0;
    for (const Pitfall& pitfall : outlook_.pitfalls) {
      worth -= pitfall.area->overlaps_disc(place, piece_.radius) ? pitfall.loss : 0;
    }
    for (const PieceId wagon : view_.state().vehicles) {
      const Piece& other = view_.piece(wagon);
      const Segment lane{other.at, other.at + other.facing * 100};
      worth -= lane.distance_squared_to(place) < square(other.radius + piece_.radius) ? 1.0F : 0;
    }
    return worth;
  }

  void add(Point place, float company, float reach) {
    if (!places_.full()) {
      const float ground = ground_at(place);
      places_.push_back(
          {place, ground, company, reach, context_.judgement.weigh(ground + company + reach)});
    }
  }

  [[nodiscard]] Length distance_to(ModelSet pieces, Point place) const {
    float least = pieces.empty() ? 0 : std::numeric_limits<float>::max();
    for (const PieceId id : pieces) {
      least = std::min(least, distance_squared(place, view_.piece(id).at));
    }
    return std::sqrt(least);
  }

  void propose_for_wagon() {
    const Point middle =
        room_.centre() + zone_.facing * (front_line() - dot(room_.centre(), zone_.facing));
    for (const float file : {0.0F, 1.0F, -1.0F, 2.0F, -2.0F, 3.0F, -3.0F}) {
      add(clamped(middle + left_of(zone_.facing) * (file * (2 * piece_.radius + 0.2F))),
          -std::abs(file), 0);
    }
    // A wagon is not placed blindly: which way it faces is no choice, and it must have its road.
    for (Place& place : places_) {
      place.lot = place.company;
    }
  }

  /// The tightest pattern that keeps the spacing, about the middle of the zone.
  void propose_lattice(int pattern) {
    const Length pitch = step_.spacing + 2 * piece_.radius + 4 * touching;
    const bool is_turned = pattern % 2 == 1;
    const Point size = room_.high - room_.low;
    const Point span = is_turned ? Point{size.y, size.x} : size;
    const int warriors = view_.side(context_.seat).roster.size();
    int files = 1;
    int rows = 1;
    while (files * rows < warriors) {
      ++(static_cast<float>(rows) * row_share <= static_cast<float>(files) ? rows : files);
    }
    // One more all round, where there is room, in case some places are taken.
    const auto fitted = [](int wanted, int most) {
      return std::max(wanted + 2 <= most ? wanted + 2 : (wanted <= most ? wanted : most), 1);
    };
    const int most_rows = std::min(static_cast<int>(span.y / (pitch * row_share)) + 1, 9);
    const int most_files = std::min(static_cast<int>(std::lround(span.x / pitch)), 9);
    files = fitted(rows > most_rows ? most_files : files, most_files);
    rows = fitted(files * rows < warriors ? most_rows : rows, most_rows);
    for (int row = 0; row < rows; ++row) {
      const float stagger = (row + pattern / 2) % 2 == 0 ? 0.25F : -0.25F;
      for (int file = 0; file < files; ++file) {
        const Point offset{(static_cast<float>(2 * file + 1 - files) / 2 + stagger) * pitch,
                           static_cast<float>(2 * row + 1 - rows) / 2 * pitch * row_share};
        const Point place = room_.centre() + (is_turned ? Point{offset.y, offset.x} : offset);
        add(place, -0.1F * distance(place, room_.centre()), 0);
      }
    }
  }

  /// Shots at the quarry on its way, or else nearness to its road.
  [[nodiscard]] float ambush_worth(Point place) const {
    const PieceId mark = context_.reading.quarry.wagon != PieceId::None
                             ? context_.reading.quarry.wagon
                             : view_.nearest(id_, enemies_);
    if (mark == PieceId::None) {
      return 0;
    }
    const Piece& quarry = view_.piece(mark);
    const Weapon* weapon = context_.reading.sheets[id_].missile;
    float worth = -0.03F * distance(place, quarry.at + quarry.facing * ambush_lead);
    for (const Length ahead : {0.0F, 11.0F, 22.0F}) {
      const std::optional<int> need =
          weapon == nullptr ? std::nullopt
                            : need_to_shoot(view_, stance_of(view_, id_, *weapon, place, false),
                                            quarry.at + quarry.facing * ahead, quarry.radius, true);
      worth += need ? chance_of_roll(*need) : 0;
    }
    return worth;
  }

  void propose_hiding_places() {
    const auto propose = [&](Point place) {
      if (room_.contains(place) && distance_to(enemies_, place) > step_.clearance + piece_.radius) {
        add(place, 0, ambush_worth(place));
      }
    };
    for (const FeatureId screen : view_.state().lie.screens) {
      const Patch& patch = view_.state().lie[screen];
      for (int tries = 0; tries < 2 * places_by_each_shelter; ++tries) {
        const Shape& shape = view_.ground().shape_of(patch);
        const Point near = random_in(patch.bounds.shrunk(-1));
        propose(patch.has(Effect::Wooded) ? shape.entry_point(near, 0.3F)
                                          : shape.beside(near, piece_.radius + 0.1F));
      }
    }
    for (int tries = 0; !view_.options().ambush_needs_cover && tries < places_near_friends;
         ++tries) {
      propose(random_in(room_));
    }
  }

  [[nodiscard]] float hazard_at(Point place) const {
    const std::optional<Hazard>& hazard = context_.reading.hazard;
    float nearest = 30;
    for (const Opening& opening :
         hazard ? std::span<const Opening>(hazard->openings) : std::span<const Opening>()) {
      nearest = std::min(nearest, distance(opening.at, place));
    }
    return (30 - nearest) * context_.style().caution * hazard_cost;
  }

  [[nodiscard]] float goal_at(Point place) const {
    float best = 0;
    for (const Lure& goal : outlook_.goals) {
      best = std::max(best, pull_at(goal, place));
    }
    return best;
  }

  void propose_in_company() {
    const Length front = front_line();
    const ModelSet company = friends_ - view_.state().hidden;
    const PieceId first = company.empty() ? PieceId::None : company.front();
    const auto propose = [&](Point wanted, bool is_in_front) {
      const Length ahead = dot(wanted, zone_.facing) - front;
      const bool has_a_front = view_.field().seats[context_.seat].edge != Edge::Centre;
      const Point place = cleared(clamped(
          wanted - zone_.facing * (is_in_front && has_a_front ? ahead : std::max(ahead, 0.0F))));
      const Length to_go = enemies_.empty() && has_a_front ? front - dot(place, zone_.facing)
                                                           : distance_to(enemies_, place);
      const float pull =
          context_.reading.quarry.is_ours ? 0 : context_.style().aggression * enemy_pull;
      add(place, first == PieceId::None ? 0 : -0.05F * distance(place, view_.piece(first).at),
          goal_at(place) - pull * to_go - hazard_at(place));
    };
    const Length spread = 3 + piece_.radius * static_cast<float>(company.size());
    for (int tries = 0; tries < places_near_friends; ++tries) {
      const Point anchor = first == PieceId::None ? Point{} : view_.piece(first).at;
      propose(random_in(first == PieceId::None ? room_ : Box{anchor, anchor}.shrunk(-spread)),
              tries % 4 != 0);
    }
    for (int tries = 0; tries < places_anywhere; ++tries) {
      propose(random_in(room_), tries % 2 == 0);
    }
  }

  const Context& context_;
  const View& view_;
  PieceId id_;
  const Piece& piece_;
  const DeploymentStep& step_;
  Zone zone_;
  Box room_;
  ModelSet friends_;
  ModelSet enemies_;
  Outlook outlook_;
  FixedList<Place, most_places> places_;
};

}  // namespace

Action choose_own_edge(const Context& context) {
  const View& view = context.view;
  const ModelSet stragglers =
      (view.enemies_of(context.seat) - view.state().wild.roster).where([&](PieceId id) {
        return view.field().seats[view.owner(id)].edge == Edge::Centre;
      });
  if (stragglers.empty()) {
    return {.verb = Verb::SetUp,
            .setup = {.edge = choose_edge(view.scenario(), view.field(), context.judgement)}};
  }
  Shortlist shortlist(context, "Which edge to take");
  for (const Edge edge : free_edges(view.scenario(), view.field())) {
    const Shape zone = Shape::rectangle(view.scenario().deployment.zones[edge].bounds);
    Length nearest = std::numeric_limits<Length>::max();
    for (const PieceId id : stragglers) {
      nearest = std::min(nearest, zone.signed_distance(view.piece(id).at));
    }
    shortlist.consider({.verb = Verb::SetUp, .setup = {.edge = edge}},
                       {{"distance to the nearest straggler", -nearest}});
  }
  return shortlist.choice();
}

Action choose_place(const Context& context, int pattern) {
  return Deployer(context, context.view.field().setup.deployable.front()).choose(pattern);
}

}  // namespace evenfield::mordheim
