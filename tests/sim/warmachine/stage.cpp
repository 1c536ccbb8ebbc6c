#include "tests/sim/warmachine/stage.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "sim/referee/tokens.hpp"
#include "sim/referee/verdict.hpp"
#include "sim/systems/warmachine/harm.hpp"

namespace evenfield::warmachine::testing {
namespace {

Settings with_usual_sides(const std::string& scenario, Settings settings) {
  Settings usual{{"starts", "a"}, {"a.force", "khador"}, {"b.force", "circle"}};
  if (scenario.starts_with("warmachine/")) {
    usual.insert(usual.end(), {{"c.force", "cygnar"}, {"a.edge", "west"}, {"b.edge", "north"}});
  }
  if (scenario == hill) {
    usual.push_back({"south_edge", "south"});
  }
  for (const Setting& setting : usual) {
    if (std::ranges::count(settings, setting.key, &Setting::key) == 0) {
      settings.push_back(setting);
    }
  }
  return settings;
}

}  // namespace

const System& system_for(const std::string& scenario, const Settings& settings) {
  static std::map<std::string, System> systems;
  std::string key = scenario;
  for (const Setting& setting : settings) {
    key += ' ' + setting.key + '=' + setting.value;
  }
  if (!systems.contains(key)) {
    systems.emplace(key, std::get<Ruleset>(load_variant(scenario, settings).rules));
  }
  return systems.at(key);
}

std::vector<Rolls::Roll> Rolls::of(std::string_view purpose) const {
  std::vector<Roll> found;
  std::ranges::copy_if(all, std::back_inserter(found),
                       [&](const Roll& roll) { return roll.purpose == purpose; });
  return found;
}

Stage::Stage(const std::string& scenario, Settings settings, const Legacy& legacy)
    : system_(&system_for(scenario, with_usual_sides(scenario, std::move(settings)))),
      game_(system_->start({}, nullptr, {.legacy = legacy})) {
  game_.state.alive = {};
  for (const Seat seat : field().all_seats()) {
    put(seat, piece(view().side(seat).caster).name,
        {4 + 20 * static_cast<Length>(index_of(seat)), 46});
  }
  game_.state.field.setup.stage = SetupProgress::Stage::Done;
  rules().referee().start_game(a);
}

PieceId Stage::id_of(Seat seat, std::string_view name) const {
  for (const PieceId id : view().side(seat).models) {
    if (piece(id).name == name) {
      return id;
    }
  }
  throw std::invalid_argument("no such model: " + std::string(name));
}

int Stage::tally(Seat seat, std::string_view name) const {
  const std::vector<std::string>& names = system_->scenario().tally_names;
  return field().seats[seat].tally(
      static_cast<TallyId>(std::ranges::find(names, name) - names.begin()));
}

int Stage::times(std::string_view rule, std::string_view result) const {
  const std::vector<RuleName>& names = system_->scenario().rule_names;
  const auto found = std::ranges::find_if(
      names, [&](const RuleName& name) { return name.rule == rule && name.result == result; });
  if (found == names.end()) {
    throw std::invalid_argument("no such rule: " + std::string(rule));
  }
  return field().rule_counts[static_cast<RuleId>(found - names.begin())];
}

std::string Stage::ending() const {
  return field().is_over() ? system_->scenario().ending_names[index_of(field().clock.ending)] : "";
}

SeatSet Stage::leaders() const {
  return field().is_over() && !is_unfinished(field().clock.ending)
             ? judge(system_->scenario(), field())->leaders
             : SeatSet{};
}

PieceId Stage::put(Seat seat, std::string_view name, Point at, Point facing) {
  const PieceId id = id_of(seat, name);
  game_.state.field.board.place(id, at, facing);
  game_.state.alive.insert(id);
  edit(id).conduct.start = at;
  game_.state.squads[model(id).squad].leader = *view().squad_mates(id).begin();
  return id;
}

PieceId Stage::put_by(Seat seat, std::string_view name, PieceId other, Point direction,
                      Length apart) {
  return put(
      seat, name,
      piece(other).at + direction * (piece(other).radius + piece(id_of(seat, name)).radius + apart),
      direction * -1);
}

void Stage::give_marker(PieceId id, std::size_t position) {
  Play play = rules();
  pick_up_token(play.referee(), game_.state.field.tokens[position], id);
  play.refresh(id);
}

void Stage::hurt(PieceId id, int points, Seat by, int column) {
  Play play = rules();
  suffer(play, id, {points, by, Cause::Melee, column});
  go();
}

void Stage::rig(const std::vector<int>& faces) {
  for (std::uint64_t seed = 0;; ++seed) {
    Dice dice(seed);
    std::size_t matched = 0;
    while (matched < faces.size() && dice.d6() == faces[matched]) {
      ++matched;
    }
    if (matched == faces.size()) {
      game_.dice.combat = Dice(seed);
      return;
    }
  }
}

void Stage::reseed(std::uint64_t game) {
  game_.dice.key.game = game;
  game_.dice.combat = Dice(game_.dice.key, Stream::Combat);
}

Stage& Stage::go() {
  system_->advance(game_, journal());
  return *this;
}

void Stage::play(const Action& action) {
  if (!allows(action)) {
    throw std::logic_error("refused: " + system_->describe(game_.state, action));
  }
  system_->apply(game_, action, journal());
  go();
}

void Stage::do_nothing() {
  switch (prompt().question) {
    case Question::Control:
      play({.verb = Verb::Control});
      break;
    case Question::Activate:
      play({.verb = Verb::Activate, .model = view().squad_of(*state().to_activate.begin()).leader});
      break;
    case Question::Place:
      play({.verb = Verb::Place, .at = piece(std::get<Placement>(state().work.back()).token).at});
      break;
    default:
      play({});
  }
}

void Stage::skip_to(Seat seat, Question question) {
  go();
  while (!field().is_over() && (prompt().seat != seat || prompt().question != question)) {
    do_nothing();
  }
}

void Stage::activate(PieceId id, int focus, bool pressed) {
  skip_to(piece(id).seat);
  edit(id).essence += focus;
  play({.verb = Verb::Activate, .model = id, .pressed = pressed});
}

void Stage::end_turn() {
  go();
  const Seat seat = field().clock.active;
  while (!field().is_over() && field().clock.active == seat) {
    do_nothing();
  }
}

void Stage::skip_to_round(int round, Seat seat) {
  go();
  while (!field().is_over() && (field().clock.round < round || field().clock.active != seat)) {
    end_turn();
  }
}

Legacy brought_by(std::string_view bearer, std::initializer_list<int> faces) {
  Legacy legacy;
  for (const int face : faces) {
    legacy.push_back({a, bearer, face});
  }
  return legacy;
}

}  // namespace evenfield::warmachine::testing
