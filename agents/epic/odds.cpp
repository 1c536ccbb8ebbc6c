#include "agents/epic/odds.hpp"

#include "agents/epic/prices.hpp"
#include "sim/systems/epic/fights.hpp"

namespace evenfield::epic {
namespace {

/// That a side wins a fight, by its bonus over the enemy's, from -5 to 5.
constexpr std::array<float, 11> chances_to_win{0,          1.0F / 34,  3.0F / 33,  6.0F / 32,
                                               10.0F / 31, 0.5F,       21.0F / 31, 26.0F / 32,
                                               30.0F / 33, 33.0F / 34, 1};
/// The units that a template usually covers.
constexpr int usual_barrage = 5;

float again(float chance) { return chance * (2 - chance); }

float aimed_hits(const Context& context, PieceId target, int anti_tank, int death_rays,
                 bool is_rolled_again) {
  const Sheet& sheet = context.sheet(target);
  const float by_anti_tank = sheet.hit_by_anti_tank;
  const float aimed =
      static_cast<float>(anti_tank) * (is_rolled_again ? again(by_anti_tank) : by_anti_tank);
  if (death_rays == 0) {
    return aimed;
  }
  const float by_ray = chance_of(static_cast<float>(context.view.numbers().death_ray_hit));
  const bool is_critical = sheet.is_engine && sheet.shields == 0;
  return aimed + static_cast<float>(death_rays) * (is_rolled_again ? again(by_ray) : by_ray) *
                     (is_critical ? 1.7F : 1);
}

int part_of(int whole, float share) {
  // In halves, which rounds without a call to the library.
  return (static_cast<int>(2 * static_cast<float>(whole) * share) + 1) / 2;
}

int in_its_state(const View& view, PieceId id, int total) {
  const bool is_halved = view.detachment(id).orders == Orders::March || view.is(id, Mark::Broken);
  return is_halved ? (total + 1) / 2 : total;
}

float chance_to_win(const Context& context, PieceId attacker, int attack, PieceId defender,
                    int defence) {
  const View& view = context.view;
  const Standing first{in_its_state(view, attacker, attack), view.detachment(attacker).blasts};
  const Standing second{in_its_state(view, defender, defence), view.detachment(defender).blasts};
  const int lead =
      bonus_for(view.numbers(), first, second) - bonus_for(view.numbers(), second, first);
  return chances_to_win[static_cast<std::size_t>(std::clamp(lead + 5, 0, 10))];
}

}  // namespace

Posture posture_of(const Context& context, PieceId target) {
  const View& view = context.view;
  const Sheet& sheet = context.sheet(target);
  const bool is_covered =
      3 * (view.detachment(target).in_cover & view.piece(target).members).size() >= 2 * sheet.units;
  Posture posture{is_covered ? Column::Cover : Column::Open,
                  sheet.armour + (is_covered && sheet.is_infantry ? 1.0F : 0.0F)};
  if (view.detachment(target).orders == Orders::March) {
    posture.column = Column::Marching;
  } else if (sheet.is_engine) {
    posture.column = is_covered ? Column::Open : Column::Marching;
  }
  return posture;
}

float hits_from(const Context& context, PieceId id, PieceId target, Posture posture) {
  const Numbers& numbers = context.view.numbers();
  const Sheet& sheet = context.sheet(id);
  const Sheet& enemy = context.sheet(target);
  const int blasts = context.view.detachment(id).blasts;
  const int firepower =
      sheet.firepower + sheet.barrages * std::min(enemy.is_engine ? 1 : usual_barrage, enemy.units);
  const int dice = numbers.dice_for(std::max(firepower - blasts, 0), posture.column);
  const int anti_tank = std::max(sheet.anti_tank - std::max(blasts - firepower, 0), 0);
  const float armour = std::min(posture.armour, static_cast<float>(numbers.most_armour));
  return enemy.unsaved * (static_cast<float>(dice) * chance_of(armour) +
                          aimed_hits(context, target, anti_tank, sheet.death_rays, false));
}

float hits_from(const Context& context, PieceId id, PieceId target, const Volley& volley) {
  const View& view = context.view;
  const Detachment& firers = view.detachment(id);
  const int whole = volley.firepower + volley.barrages * volley.under_template;
  const bool is_halved = firers.orders == Orders::Assault;
  const int firepower = std::max(whole - firers.blasts, 0);
  const int dice =
      view.numbers().dice_for(is_halved ? (firepower + 1) / 2 : firepower, volley.column);
  int armour = 0;
  for (const MemberId member : volley.reached) {
    armour += view.armour({target, member});
  }
  const bool is_rolled_again = firers.orders == Orders::Overwatch;
  const float chance = chance_of(static_cast<float>(armour) /
                                 static_cast<float>(std::max(volley.reached.size(), 1)));
  float hits = static_cast<float>(dice) * (is_rolled_again ? again(chance) : chance);
  if (!context.sheet(target).is_engine) {
    hits = std::min(hits, static_cast<float>(volley.reached.size()));
  }
  const int anti_tank = std::max(volley.anti_tank - std::max(firers.blasts - whole, 0), 0);
  hits += aimed_hits(context, target, anti_tank, volley.death_rays, is_rolled_again) *
          (is_halved ? 0.5F : 1);
  return hits * context.sheet(target).unsaved;
}

float worth_of_close_combat(const Context& context, PieceId attacker, PieceId defender,
                            float share) {
  constexpr float winner_hits = 0.65F;
  constexpr float loser_hits = 0.38F;
  constexpr int usual_margin = 3;
  const Sheet& own = context.sheet(attacker);
  const Sheet& enemy = context.sheet(defender);
  // Units get in one another's way, so that about two in three of those in reach make contact.
  const int touching = std::clamp(part_of(own.units, own.is_engine ? share : 0.7F * share), 1,
                                  std::max(enemy.frontage * 2 / 3, 1));
  const int touched = enemy.is_engine ? std::min(enemy.units, touching)
                                      : std::clamp((2 * touching + 2) / 3, 1, enemy.units);
  const int attack = own.assault * touching / own.units + part_of(own.units - touching, share);
  const int defence = enemy.assault * touched / enemy.units + enemy.units - touched +
                      static_cast<int>(context.price(defender).backing / 2);
  const float wins = chance_to_win(context, attacker, attack, defender, defence);
  const float dealt = static_cast<float>(own.blows * touching) / static_cast<float>(own.units) *
                      (loser_hits + wins * (winner_hits - loser_hits)) * enemy.unsaved;
  const float taken = static_cast<float>(enemy.blows * touched) / static_cast<float>(enemy.units) *
                      (winner_hits - wins * (winner_hits - loser_hits)) * own.unsaved;
  return worth_of_hits(context, defender, dealt, false,
                       mission_extra(context, attacker, defender, true)) -
         worth_of_hits(context, attacker, taken, false,
                       mission_extra(context, defender, attacker, true)) +
         wins * worth_of_breaking(context, defender, std::min(usual_margin, touched)) -
         (1 - wins) * worth_of_breaking(context, attacker, std::min(usual_margin, touching));
}

float worth_of_firefight(const Context& context, PieceId attacker, PieceId defender, float share) {
  const Sheet& own = context.sheet(attacker);
  const Sheet& enemy = context.sheet(defender);
  const float wins = chance_to_win(
      context, attacker, part_of(own.firefight, share), defender,
      part_of(enemy.firefight, share) + static_cast<int>(context.price(defender).backing / 3));
  return wins * (worth_of_hits(context, defender, enemy.unsaved, true,
                               mission_extra(context, attacker, defender, true)) +
                 worth_of_breaking(context, defender, 1)) -
         (1 - wins) * (worth_of_hits(context, attacker, own.unsaved, true,
                                     mission_extra(context, defender, attacker, true)) +
                       worth_of_breaking(context, attacker, 1));
}

float chance_to_obey(const Context& context, PieceId id) {
  const int blasts = context.view.detachment(id).blasts;
  const float fails =
      static_cast<float>(std::clamp(blasts - context.view.leadership_bonus(id), 0, 5)) / 6;
  return 1 - fails * (context.sheet(id).is_stubborn ? fails : 1);
}

}  // namespace evenfield::epic
