#include "agents/flames/posts.hpp"

#include "sim/referee/edges.hpp"

namespace evenfield::flames {
namespace {

/// Turns one kind of objective into posts.
class PostReader {
 public:
  PostReader(const Context& context, const Objective& objective)
      : context_(context),
        field_(context.view.field()),
        stake_(context.stakes.of[objective.tally]) {
    // What the scenario offers one side as an incentive, the other would deny him.
    stake_.enemy = std::max(stake_.enemy, context.view.scenario().incentives[objective.tally]);
  }

  void operator()(const Control& control) const {
    const auto may_score = [&](Seat side) { return control.condition.holds({&field_, side}); };
    const PlatoonSet counting = those_who(
        may_score(context_.seat) || !control.contested_by ? control.pieces : *control.contested_by,
        context_.seat);
    for (const Site& site : sites_of(control, field_)) {
      add({.site = site.area != nullptr ? site_of(site.feature) : site,
           .reach = control.stance == Control::Stance::WhollyInside ? -deep_inside : control.range,
           .gain = may_score(context_.seat) ? stake_.own : 0,
           .denial = may_score(context_.enemy()) ? stake_.enemy : 0,
           .counting = counting,
           .is_decisive = stake_.to_win == 1,
           .counts_at_the_end = control.when.event == EventKind::GameEnd});
    }
  }

  void operator()(const Hold& hold) const {
    const PlatoonSet counting = those_who(hold.counts, context_.seat);
    for (const FeatureId id : field_.board.feature_ids()) {
      if (hold.areas.include(field_.board[id], field_.seats[context_.seat].edge)) {
        add({.site = site_of(id),
             .reach = -deep_inside,
             .gain = stake_.own * scorings_left(hold.when),
             .counting = counting});
      }
    }
  }

  void operator()(const Search& search) const {
    const PlatoonSet counting = those_who(search.pieces, context_.seat);
    for (const FeatureId id : field_.board.feature_ids()) {
      const bool is_spoilt =
          field_.seats[context_.seat].searched.contains(id) ||
          (!search.by_each_side && field_.seats[context_.enemy()].searched.contains(id));
      if (field_.board[id].tags.meets(search.terrain) && !is_spoilt) {
        add({.site = site_of(id), .reach = -1, .gain = stake_.own, .counting = counting});
      }
    }
  }

  void operator()(const Arrive& arrive) const {
    for (const Seat side : field_.all_seats()) {
      const Piece middle{.at = field_.board.table().centre()};
      const Shape& beyond =
          arrive.beyond[whole_edge_of(edge_meant(arrive.border, field_, side, middle))];
      add_line(beyond, arrive.range, those_who(arrive.pieces, side), side);
    }
  }

  void operator()(const Leave& leave) const {
    for (const Seat side : field_.all_seats()) {
      // A platoon's middle never gets there, so it does not stop short.
      add_line(leave.exits[field_.seats[side].edge], -deep_inside, those_who(leave.pieces, side),
               side);
    }
  }

  template <class Aim>
  void operator()(const Aim& /*has_no_place*/) const {}

 private:
  static constexpr Length deep_inside = 2;

  [[nodiscard]] PlatoonSet those_who(const Expression& condition, Seat side) const {
    return context_.in_play(side).where([&](PieceId id) {
      return condition.holds({&field_, side, &field_.board[id]});
    });
  }

  /// It points into the scenario, which outlives any copy of the game.
  [[nodiscard]] Site site_of(FeatureId id) const {
    if (index_of(id) >= context_.view.scenario().terrain.size()) {
      // What a player has picked is taken for a circle.
      const Feature& picked = field_.board[id];
      const Point size = picked.shape.bounds().high - picked.shape.bounds().low;
      return {nullptr, picked.shape.centre(), std::min(size.x, size.y) / 2, picked.name, id};
    }
    const Feature& feature = context_.view.scenario().terrain[index_of(id)];
    return {&feature.shape, feature.shape.centre(), 0, feature.name, id};
  }

  [[nodiscard]] float scorings_left(const Moment& when) const {
    const int left = std::max(field_.clock.last_round - field_.clock.round, 1);
    return when.event == EventKind::GameEnd ? 1 : static_cast<float>(left);
  }

  void add_line(const Shape& beyond, Length reach, PlatoonSet counting, Seat side) const {
    const bool is_own = side == context_.seat;
    if (!counting.empty()) {
      add({.site = {&beyond, beyond.centre()},
           .reach = reach,
           .gain = is_own ? stake_.own : 0,
           .denial = is_own ? 0 : stake_.enemy,
           .counting = is_own ? counting : PlatoonSet{},
           .is_line = true});
    }
  }

  void add(Post post) const {
    const bool can_wait = post.counts_at_the_end && context_.turns_left() > 1;
    const float weight = can_wait ? context_.temper().early_posts : 1;
    const float scale = weight * context_.style.objectives * context_.reading.victory;
    post.gain = std::clamp(post.gain, 0.0F, 1.0F) * scale;
    post.denial = std::clamp(post.denial, 0.0F, 1.0F) * scale;
    post.is_decisive = post.is_decisive && post.gain > 0;
    if (post.gain + post.denial > 0 && !context_.reading.posts.full()) {
      context_.reading.posts.push_back(post);
    }
  }

  const Context& context_;
  const Field& field_;
  Stake stake_;
};

/// Each enemy is shared out among the posts, mostly to the nearest.
void gauge_menace(const Context& context) {
  Posts& posts = context.reading.posts;
  for (const PieceId id : context.in_play(context.enemy())) {
    FixedList<float, max_posts> shares;
    float total = 0;
    const bool is_late = context.is_late(id);
    constexpr float wait_for_reserves = 2;
    constexpr float of_a_reserve = 0.3F;
    for (Post& post : posts) {
      if (post.is_line) {
        shares.push_back(0);
        continue;
      }
      const float turns = turns_to(context, id, post) + (is_late ? wait_for_reserves : 0);
      if (!context.view.is(id, Mark::Observer)) {
        post.enemy_turns = std::min(post.enemy_turns, turns);
      }
      total += shares.push_back(1 / square(square(1 + turns)));
    }
    for (std::size_t position = 0; position < posts.size() && total > 0; ++position) {
      posts[position].menace +=
          (is_late ? of_a_reserve : 1) * context.sheet(id).strength * shares[position] / total;
    }
  }
}

/// What the enemy has not shown is taken to be on foot, at the front of his zone.
void add_unseen_menace(const Context& context) {
  constexpr float of_the_unseen = 0.5F;
  Reading& reading = context.reading;
  if (reading.unseen == 0) {
    return;
  }
  const Box zone = context.view.side(context.enemy()).zone->bounds;
  const Length stride = std::max(context.view.numbers().rates[Mobility::Infantry].open, 1.0F);
  for (Post& post : reading.posts) {
    post.menace += of_the_unseen * reading.unseen / static_cast<float>(reading.posts.size());
    post.enemy_turns =
        std::min(post.enemy_turns, 1 + post.gap_to(clamped(post.site.at, zone)) / stride);
  }
}

Box box_round(const Posts& posts) {
  Box all{{endless, endless}, {-endless, -endless}};
  for (const Post& post : posts) {
    const Site& site = post.site;
    const Box own = (site.area != nullptr ? site.area->bounds() : Box{site.at, site.at})
                        .shrunk(-site.radius - std::max(post.reach, 0.0F));
    all = {{std::min(all.low.x, own.low.x), std::min(all.low.y, own.low.y)},
           {std::max(all.high.x, own.high.x), std::max(all.high.y, own.high.y)}};
  }
  return all;
}

}  // namespace

Goal::Goal(const Context& context, PieceId id, const Site& site, Length near_enough)
    : site_(site),
      near_enough_(near_enough),
      stride_(std::max(context.sheet(id).stride, 0.1F)),
      chart_(context.view.rules().atlas->find(site.at, context.sheet(id).common->mobility)) {}

Goal::Goal(const Context& context, PieceId id, const Post& post)
    : Goal(context, id, post.site, post.is_line ? post.reach - 3 : std::min(post.reach, 1.0F)) {}

float Goal::turns_from(Point at) const {
  const float straight = distance_from(at) / stride_;
  if (straight <= 0 || chart_ == nullptr) {
    return std::max(straight, 0.0F);
  }
  return std::max(straight * 0.5F, chart_->turns_from(at) - near_enough_ / stride_);
}

Point Goal::nearest_point(const Site& site, Point from) {
  return site.area == nullptr || site.area->contains(from) ? site.at
                                                           : site.area->entry_point(from, 1);
}

void read_posts(const Context& context) {
  context.reading.posts.clear();
  for (const Objective& objective : context.view.scenario().objectives) {
    std::visit(PostReader(context, objective), objective.aim);
  }
  context.reading.round_the_posts = box_round(context.reading.posts);
  gauge_menace(context);
  add_unseen_menace(context);
  note_who_is_where(context);
}

float turns_to(const Context& context, PieceId id, const Post& post) {
  return Goal(context, id, post).turns_from(context.whereabouts(id, post.site.at));
}

void note_who_is_where(const Context& context) {
  Reading& reading = context.reading;
  for (const PieceId id : reading.enemies) {
    reading.sheets[id].eviction = 0;
  }
  const PlatoonSet near = (reading.own | reading.enemies).where([&](PieceId id) {
    return reading.round_the_posts.shrunk(-context.sheet(id).spread)
        .contains(context.sheet(id).centre);
  });
  for (Post& post : reading.posts) {
    post.present = near.where([&](PieceId id) {
      return post.is_within(context.sheet(id).spread, context.sheet(id).centre) &&
             (post.is_line || !context.view.is(id, Mark::Observer));
    });
    const PlatoonSet holders = post.present & reading.enemies;
    for (const PieceId id : holders) {
      reading.sheets[id].eviction += (post.is_line ? post.denial : post.gain + post.denial) /
                                     static_cast<float>(holders.size() + 1);
    }
  }
}

float presence_worth(const Context& context, PieceId id, Point at) {
  constexpr float of_a_second_platoon = 0.04F;
  constexpr float of_a_contested_post = 0.2F;
  if (!context.reading.round_the_posts.shrunk(-context.sheet(id).spread).contains(at)) {
    return 0;
  }
  float worth = 0;
  for (const Post& post : context.reading.posts) {
    // One team there is enough, when the last move has been made.
    if (!post.counting.contains(id) ||
        !post.is_within(post.counts_at_the_end ? context.sheet(id).spread : 0, at)) {
      continue;
    }
    // One that was there may have left.
    const bool is_alone =
        !((post.counting & post.present) - PlatoonSet{id}).any_of([&](PieceId other) {
          return post.is_within(context.sheet(other).spread, context.sheet(other).centre);
        });
    const bool is_contested = !post.is_line && post.present.meets(context.reading.enemies);
    const float at_stake = post.gain * (is_contested ? of_a_contested_post : 1) +
                           post.denial / square(std::max(post.enemy_turns, 1.0F));
    const float wait = post.counts_at_the_end ? static_cast<float>(context.turns_left() - 1) : 0;
    worth += at_stake * (is_alone ? 1 : of_a_second_platoon) /
             (1 + context.temper().cost_of_waiting * wait);
  }
  return worth;
}

}  // namespace evenfield::flames
