#include "agents/epic/prices.hpp"

#include "sim/referee/objectives.hpp"
#include "sim/systems/epic/counters.hpp"
#include "sim/systems/epic/missions.hpp"

namespace evenfield::epic {
namespace {

void price_mission(const Context& context, PieceId id, Price& price) {
  const View& view = context.view;
  const Detachment& detachment = view.detachment(id);
  const Mission& mission = *detachment.mission;
  const float vp = context.prize(mission.tally);
  const auto lesser = static_cast<float>(mission_vp(detachment, Progress::Lesser));
  const auto greater = static_cast<float>(mission_vp(detachment, Progress::Greater));
  if (mission.duty == Duty::Endure) {
    price.halving += vp * lesser;
    price.first_hit = view.size(id) == detachment.full_size
                          ? vp * (greater - lesser) * context.reading.lasting
                          : 0;
    return;
  }
  if (mission.duty == Duty::Halve || detachment.progress == Progress::Greater) {
    return;
  }
  const auto now = static_cast<float>(mission_vp(detachment, progress_of(view, id)));
  const float hoped = temper.mission_chance * (mission.duty == Duty::Guard ? lesser : greater);
  price.wiping_out += vp * (hoped + (now - hoped) * context.reading.lasting);
}

void price_own_rule(const Context& context, const Objective& objective, DetachmentSet living) {
  const View& view = context.view;
  const auto* destroy = std::get_if<Destroy>(&objective.aim);
  const auto* survive = std::get_if<Survive>(&objective.aim);
  for (const PieceId id : destroy != nullptr || survive != nullptr ? living : DetachmentSet{}) {
    const Piece& piece = view.piece(id);
    Price& price = context.reading.prices[id];
    if (destroy != nullptr) {
      price.each_hit += context.prize(objective.tally) *
                        bounty_of(*destroy, {&view.field(), enemy_of(piece.seat), &piece}) *
                        static_cast<float>(piece.strength) / static_cast<float>(view.size(id));
    } else if (survive->pieces.holds({&view.field(), piece.seat, &piece})) {
      price.wiping_out += context.prize(objective.tally);
    }
  }
}

Price price_of(const Context& context, PieceId id) {
  const View& view = context.view;
  const CasualtyRules& rules = view.rules().casualties;
  const Detachment& detachment = view.detachment(id);
  const Sheet& sheet = context.sheet(id);
  const bool is_own = view.owner(id) == context.seat;
  const float weight = is_own ? context.style.losses : context.style.kills;
  const auto vp_for = [&](std::optional<TallyId> tally) {
    return tally ? temper.morale * weight * context.reading.vp[*tally] *
                       static_cast<float>(detachment.morale)
                 : 0;
  };
  const float turns = static_cast<float>(context.reading.turns_left) - 0.7F;
  Price price{.each_hit = weight * (is_own ? temper.own_troops : temper.troops) * turns *
                          sheet.points / static_cast<float>(sheet.size),
              .halving = detachment.is_halved ? 0 : vp_for(rules.halved),
              .wiping_out = vp_for(rules.wiped_out)};
  price.morale = price.wiping_out + (rules.broken_is_halved ? price.halving : 0);
  if (detachment.mission != nullptr) {
    price_mission(context, id, price);
  }
  for (const PieceId other : view.side(view.owner(id)).present - DetachmentSet{id}) {
    const Sheet& near = context.sheet(other);
    if (distance_squared(near.at, sheet.at) < square(near.spread + view.numbers().support_range)) {
      price.backing += static_cast<float>(near.units);
    }
  }
  return price;
}

void add_holding(const Context& context, PieceId id, float worth) {
  Price& price = context.reading.prices[id];
  price.dislodging += temper.holding * worth;
  price.wiping_out += temper.killing_holder * worth;
}

void price_counter(const Context& context, const Counter& counter) {
  const View& view = context.view;
  const CounterKind* const kind = kind_known_to(counter, context.seat);
  if (kind == nullptr || !counter.is_in_play) {
    return;
  }
  const float vp = context.prize(kind->tally);
  const auto prize = static_cast<float>(kind->prize);
  const float held = vp * (static_cast<float>(kind->each_turn) + prize * context.reading.lasting);
  if (kind->purpose == Purpose::Bunker) {
    context.reading.prices[counter.piece] = {.each_hit =
                                                 vp * prize * (1 + context.reading.lasting) / 2};
  } else if (counter.bearer.detachment != PieceId::None) {
    add_holding(context, counter.bearer.detachment, vp * prize);
  } else if (kind->purpose != Purpose::Rescue) {
    const bool is_a_cleanse = kind->purpose == Purpose::Cleanse;
    for (const Seat seat : view.field().all_seats()) {
      const PieceId holder =
          is_a_cleanse && seat == counter.placer
              ? PieceId::None
              : nearest_to(view, counter, holders_of(view, seat), std::max(kind->within, 1.0F)).id;
      if (holder != PieceId::None) {
        add_holding(context, holder, kind->purpose == Purpose::Capture ? vp * prize : held);
      }
    }
  }
}

/// Those that keep an engine from holding the line.
void price_intruders(const Context& context, PieceId guard) {
  const View& view = context.view;
  const Mission& mission = *view.detachment(guard).mission;
  const Seat seat = view.owner(guard);
  for (const auto& [area, vp] : {std::pair(view.zone(seat), mission.lesser_vp),
                                 std::pair(view.half(seat), mission.greater_vp)}) {
    const DetachmentSet intruders =
        holders_of(view, enemy_of(seat)).where([&, &area = area](PieceId id) {
          return view.has_unit_in(id, area);
        });
    for (const PieceId id : intruders) {
      add_holding(context, id,
                  context.prize(mission.tally) * static_cast<float>(vp) * context.reading.lasting /
                      static_cast<float>(intruders.size() * intruders.size()));
    }
  }
}

/// The share of a prize that so many hits earn, where it takes `needed`.
float share_earned(const Reading& reading, float hits, float needed) {
  const float share = std::min(hits / std::max(needed, 1.0F), 1.0F);
  const float partial = reading.partial_credit;
  return share * (partial + (0.85F - partial) * share);
}

}  // namespace

void set_prices(const Context& context) {
  const View& view = context.view;
  const DetachmentSet all = view.side(Seat{0}).detachments | view.side(Seat{1}).detachments;
  const DetachmentSet living = all.where([&](PieceId id) { return context.sheet(id).units > 0; });
  for (const PieceId id : all) {
    context.reading.prices[id] = living.contains(id) ? price_of(context, id) : Price{};
  }
  for (const Objective& objective : view.scenario().objectives) {
    price_own_rule(context, objective, living);
  }
  for (const Counter& counter : view.state().counters) {
    price_counter(context, counter);
  }
  for (const PieceId id : view.side(Seat{0}).present | view.side(Seat{1}).present) {
    if (const Mission* mission = view.detachment(id).mission;
        mission != nullptr && mission->duty == Duty::Guard) {
      price_intruders(context, id);
    }
  }
}

float worth_of_hits(const Context& context, PieceId id, float hits, bool are_shielded,
                    float extra) {
  const View& view = context.view;
  const Sheet& sheet = context.sheet(id);
  const Price& price = context.price(id);
  const auto size = static_cast<float>(sheet.size);
  if (are_shielded && sheet.shields > 0) {
    hits -= (1 - temper.shield) * std::min(hits, static_cast<float>(sheet.shields));
  }
  hits = std::min(sheet.is_engine ? hits * 7 / 6 : hits, size);
  const Detachment& detachment = view.detachment(id);
  const int at_half = detachment.full_size / 2;
  const float halving = detachment.is_halved ? 0 : price.halving + extra;
  return price.each_hit * hits + price.first_hit * std::min(hits, 1.0F) +
         halving * share_earned(context.reading, hits, size - static_cast<float>(at_half)) +
         price.wiping_out * share_earned(context.reading, hits, size);
}

float mission_extra(const Context& context, PieceId hitter, PieceId target, bool in_assault) {
  const Mission* const mission = context.view.detachment(hitter).mission;
  if (mission == nullptr || mission->duty != Duty::Halve || (mission->in_assault && !in_assault)) {
    return 0;
  }
  return context.prize(mission->tally) *
         static_cast<float>((mission->times - 1) * context.view.detachment(target).morale);
}

float worth_of_breaking(const Context& context, PieceId id, int blasts) {
  const View& view = context.view;
  const Sheet& sheet = context.sheet(id);
  if (sheet.is_engine || view.is(id, Mark::Strongpoint)) {
    return 0;
  }
  float stays_broken = 0;
  const int markers = view.detachment(id).blasts + blasts;
  const int bonus = view.leadership_bonus(id);
  // For each number of markers that the rally phase may leave. With none, it rallies.
  for (int left = std::max(markers - 5, 1); left <= markers; ++left) {
    const float fails = static_cast<float>(std::clamp(left - bonus, 0, 5)) / 6;
    stays_broken += left >= sheet.units ? 1 : fails * (sheet.is_stubborn ? fails : 1);
  }
  const Price& price = context.price(id);
  const float if_it_does =
      context.reading.turns_left == 1
          ? price.morale
          : temper.broken_tempo * (price.each_hit * static_cast<float>(sheet.size) +
                                   price.morale * context.reading.lasting);
  return price.dislodging + if_it_does * stays_broken / 6 +
         temper.blast * static_cast<float>(blasts);
}

}  // namespace evenfield::epic
