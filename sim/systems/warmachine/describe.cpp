#include "sim/systems/warmachine/describe.hpp"

#include <fmt/ranges.h>
#include <vector>

namespace evenfield::warmachine {
namespace {

std::string place_text(Point at) { return fmt::format("({:.1f}, {:.1f})", at.x, at.y); }

std::string_view boosts_text(Boosts boosts) {
  if (boosts.hit) {
    return boosts.damage ? ", boosting both rolls" : ", boosting to hit";
  }
  return boosts.damage ? ", boosting damage" : "";
}

std::string_view forfeit_text(Forfeit forfeits) {
  return forfeits == Forfeit::Movement ? "its movement" : "its action";
}

/// Safe for any id, since an action that breaks the rules is described too.
std::string name_of(const View& view, PieceId id) {
  return view.board().has(id) ? label(view.piece(id)) : "nobody";
}

template <class Items, class Name>
std::string chosen(const Items& items, std::size_t choice, Name name) {
  return choice < items.size() ? name(items[choice]) : "nothing";
}

std::string allotment_text(const View& view, const Allotment& allotment) {
  const PieceId caster = view.side(view.field().clock.active).caster;
  const Profile& profile = view.profile(caster);
  std::vector<std::string> deeds;
  for (const PieceId id : view.standing(view.owner(caster))) {
    const int points = allotment.points[id];
    const std::string_view name = view.piece(id).name;
    if (points > 0 && id == caster) {
      deeds.push_back(fmt::format("takes {} damage for fury", points));
    } else if (points > 0) {
      deeds.push_back(profile.kind == Kind::Warlock
                          ? fmt::format("leaches {} from {}", points, name)
                          : fmt::format("gives {} focus to {}", points, name));
    }
    if (allotment.rising.contains(id)) {
      deeds.push_back(fmt::format("has {} stand up", name));
    }
  }
  for (const SpellId spell : allotment.upkept) {
    deeds.push_back("keeps up " + chosen(profile.spells, index_of(spell),
                                         [](const Spell& kept) { return kept.bolt.name; }));
  }
  return deeds.empty() ? fmt::format("{} does nothing in the Control phase", profile.name)
                       : fmt::format("{} {}", profile.name, fmt::join(deeds, ", "));
}

std::string move_text(const View& view, const Action& action) {
  const std::string_view verb = action.verb == Verb::Run ? "runs" : "advances";
  return action.route.empty() ? "turns on the spot"
                              : fmt::format("{} {:.1f} to {}", verb,
                                            length_of(view.piece(action.model).at, action.route),
                                            place_text(action.route.back()));
}

std::string deed_text(const View& view, const Action& action) {
  const Profile& profile = view.profile(action.model);
  const std::string target = name_of(view, action.target);
  const std::string_view boosts = boosts_text(action.boosts);
  switch (action.verb) {
    case Verb::Surge:
      return "takes " +
             chosen(profile.surges, action.choice, [](const Surge& surge) { return surge.name; });
    case Verb::StandUp:
      return fmt::format("gives up {} to stand", forfeit_text(action.forfeits));
    case Verb::Aim:
      return "aims";
    case Verb::Advance:
    case Verb::Run:
      return move_text(view, action);
    case Verb::Charge:
      return fmt::format("charges {}, to {}", target, place_text(action.at));
    case Verb::Slam:
      return fmt::format("slams {}{}", target, boosts);
    case Verb::Attack:
      return fmt::format(
          "attacks {} with {}{}{}", target,
          chosen(profile.weapons, action.choice, [](const Weapon& weapon) { return weapon.name; }),
          boosts, action.flat ? ", for a flat 1" : "");
    case Verb::Push:
      return "pushes " + target;
    case Verb::HeadButt:
      return fmt::format("head-butts {}{}", target, boosts);
    case Verb::Throw:
      return fmt::format("throws {}{}{}", target, action.two_handed ? " with both hands" : "",
                         boosts);
    case Verb::Cast:
      return fmt::format(
          "casts {} on {}{}{}",
          chosen(profile.spells, action.choice, [](const Spell& spell) { return spell.bolt.name; }),
          target,
          action.channeler == PieceId::None ? "" : " through " + name_of(view, action.channeler),
          boosts);
    case Verb::Feat:
      return fmt::format("uses the feat {}{}", profile.feat.name,
                         action.target == PieceId::None ? "" : " on " + target);
    case Verb::Heal:
      return fmt::format("heals {} on {}", action.amount, target);
    case Verb::Rile:
      return fmt::format("is forced for {} fury", action.amount);
    case Verb::Shed:
      return fmt::format("sheds {} fury", action.amount);
    case Verb::Tend:
      return fmt::format("changes the fury on {} by {:+}", target, action.amount);
    case Verb::PickUp:
      return fmt::format("gives up {} to lift the {}", forfeit_text(action.forfeits), target);
    case Verb::Drop:
      return fmt::format("sets down the {} at {}", target, place_text(action.at));
    default:
      return "throws the " + target;
  }
}

std::string essence_text(const Model& model) {
  const bool has_fury =
      model.profile->kind == Kind::Warlock || model.profile->kind == Kind::Warbeast;
  return fmt::format("{} {}", model.essence, has_fury ? "fury" : "focus");
}

std::vector<std::string> remarks_on(const View& view, PieceId id) {
  constexpr std::array<std::string_view, part_count> part_words{
      "left arm", "right arm", "movement", "cortex", "arc node", "mind", "body", "spirit"};
  const Model& model = view.model(id);
  std::vector<std::string> remarks;
  if (model.essence > 0) {
    remarks.push_back(essence_text(model));
  }
  for (const Part part : model.crippled) {
    remarks.push_back(fmt::format("{} crippled", part_words[index_of(part)]));
  }
  if (model.is_masterless) {
    remarks.emplace_back(model.profile->kind == Kind::Warjack ? "inert" : "wild");
  } else if (model.is_stationary()) {
    remarks.emplace_back("stationary");
  }
  if (view.squad_of(id).is_fleeing) {
    remarks.emplace_back("fleeing");
  }
  if (const Spell* const spell = view.squad_of(id).enchantment) {
    remarks.push_back(spell->bolt.name);
  }
  if (model.surge != nullptr) {
    remarks.push_back(model.surge->name);
  }
  return remarks;
}

}  // namespace

std::string describe(const View& view, const Action& action) {
  const State& state = view.state();
  switch (action.verb) {
    case Verb::Pass:
      return state.prompt.question == Question::Transfer ? "does not transfer"
                                                         : "ends the activation";
    case Verb::SetUp:
      return describe_setup(view.scenario(), state.field, action.setup);
    case Verb::Assign:
      return "gives a token to " + name_of(view, action.model);
    case Verb::Control:
      return allotment_text(view, action.allotment);
    case Verb::Transfer:
      return "transfers the damage to " + name_of(view, action.target);
    case Verb::Place:
      return "places the dropped token at " + place_text(action.at);
    default:
      break;
  }
  if (!view.is_alive(action.model)) {
    return "gives orders to nobody";
  }
  const Model& model = view.model(action.model);
  if (action.verb != Verb::Activate) {
    return fmt::format("{} {}", model.profile->name, deed_text(view, action));
  }

  return fmt::format("activates {}{}{}{}", model.profile->name,
                     view.squad_mates(action.model).size() > 1 ? " and its unit" : "",
                     action.pressed ? ", to run or charge" : "",
                     model.essence > 0 ? fmt::format(" ({})", essence_text(model)) : "");
}

Focus focus_of(const View& view, const Action& action) {
  switch (action.verb) {
    case Verb::SetUp:
      return focus_of_setup(action.setup);
    case Verb::Place:
      return {.piece = std::get<Placement>(view.state().work.back()).token, .route = {action.at}};
    case Verb::Charge:
      return {action.model, action.target, {action.at}};
    default:
      return {action.model, action.target, action.route};
  }
}

Remarks remarks_on(const View& view) {
  Remarks remarks;
  for (const PieceId id : view.state().alive) {
    remarks.pieces[id] = remarks_on(view, id);
  }
  for (const Seat seat : view.field().all_seats()) {
    if (view.side(seat).feat_used) {
      remarks.seats[seat].emplace_back("feat used");
    }
  }
  return remarks;
}

}  // namespace evenfield::warmachine
