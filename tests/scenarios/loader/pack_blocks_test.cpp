// Roles, choices, tokens, extra units and campaigns, as files give them.

#include "tests/scenarios/loader/files.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::test {
namespace {

std::string campaign_of(const std::string& stages) {
  return "format = 1\nsystem = 'saga'\n" + stages;
}

int rounds_of(const Variant& campaign, std::size_t stage) {
  return campaign.stages.at(stage).match->scenario().rounds.value_or(0);
}

}  // namespace

TEST_CASE("A slip in a new block is refused, with its place and cause") {
  const auto [parent, text, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"saga/ford", "[[role]]\nname = 'raider'", "each of the 2 sides needs one [[role]]"},
      {"saga/hoard", "[[role]]\nname = 'low_bidder'\nlowest = 'bids'", "did you mean \"bid\""},
      {"saga/hoard", "[[role]]\nname = 'high_bidder'\ngoes_first = true",
       "another role already has"},
      {"saga/hoard", "[[choice]]\nname = 'bid'\nmax = 90", "max"},
      {"saga/ford", "[[solved]]\nchoice = 'bid'", "the scenario has none"},
      {"saga/hoard", "[[solved]]\nchoice = 'bid'\nforce = 'welsh'\nmix = { 3 = 0.5 }",
       "add up to 0.5"},
      {"saga/hoard", "[[solved]]\nchoice = 'bid'\nforce = 'welsh'\nmix = { low = 1 }",
       "whole numbers"},
      {"saga/hoard", "[[solved]]\nchoice = 'bid'\nforce = 'welsh'\nmix.3 = 1\nagainst = 'normans'",
       "against_mix"},
      {"saga/hoard", "[[token]]\nname = 'hoard'\nat = [0, 0]", "partly off the table"},
      {"saga/ford", "[[objective]]\nname = 'relic'\ncarry = 'relic'", "needs a [[token]]"},
      {"saga/ford", "[[objective]]\nname = 'keep'\ngarrison = 'woods'", "nobody can garrison it"},
      {"saga/ford", "[[objective]]\nname = 'nuts'\ncollect = 'woods'\nwhose = 'own'",
       "to have a \"side\""},
      {"saga/ford", "[[objective]]\nname = 'off'\nleave = true\nby = 'far'", "far edge"},
      {"saga/ford", "[[terrain]]\nname = 'south wood'\ncapacity = 4", "makes it a building"},
      {"saga/chance-encounter", "[[extra_unit]]\nname = 'Baggage'\nrole = 'guard'", "guard"},
      {"saga/homeland", "[[role]]\nname = 'defender'\nwithout = ['mouted']",
       "did you mean \"mounted\""},
  }));
  const Files files;
  const std::string path = files.extending(parent, text);
  const std::string complaint = complaint_of([&] { load_variant(path, {}); });
  CAPTURE(text, complaint);
  CHECK(mentions(complaint, ".toml:"));
  CHECK(mentions(complaint, cause));
}

TEST_CASE(
    "The built-ins' bids were solved for their files as they stand, for every pair of factions") {
  const std::string scenario = GENERATE("saga/hoard", "saga/homeland");
  const auto doubts_bids = [&](const std::vector<Setting>& settings) {
    return std::ranges::any_of(
        load_variant(scenario, settings).caveats,
        [](const std::string& caveat) { return mentions(caveat, "solved"); });
  };
  const std::array factions{"vikings", "anglo-danes", "normans", "welsh"};
  for (const char* own : factions) {
    for (const char* other : factions) {
      CAPTURE(scenario, own, other);
      // If this fails, run examples/saga-bids.toml and put its blocks in the scenario.
      CHECK_FALSE(doubts_bids({{"a.force", own}, {"b.force", other}}));
    }
  }
  CHECK(doubts_bids({{"rounds", "5"}}));
  CHECK(doubts_bids({{"b.agent", "rush"}}));
  CHECK(doubts_bids({{"force", "vikings-massed"}}));
}

TEST_CASE(
    "A campaign says when its own settings are not those that a stage's bids were solved for") {
  const Files files;
  const auto doubts_bids = [&](const std::string& text) {
    return std::ranges::any_of(
        load_variant(files.extending("saga/britcon", text), {}).caveats,
        [](const std::string& caveat) { return mentions(caveat, "solved"); });
  };
  CHECK_FALSE(doubts_bids("[set]\nford.rounds = 5"));
  CHECK(doubts_bids("[set]\nhoard.rounds = 5"));
}

TEST_CASE("A solved block serves the other way round only with its seats' settings exchanged too") {
  const Files files;
  const std::string path =
      files.extending("saga/hoard",
                      "[[solved]]\nchoice = 'bid'\nforce = 'normans'\nmix.1 = 1\nagainst = "
                      "'vikings'\nagainst_mix.2 = 1\nsettings = ['a.agent=rush']");
  const auto doubts_bids = [&](const char* rusher) {
    return std::ranges::any_of(
        load_variant(path, {{"b.force", "normans"}, {rusher, "rush"}}).caveats,
        [](const std::string& caveat) { return mentions(caveat, "solved"); });
  };
  CHECK_FALSE(doubts_bids("b.agent"));
  CHECK(doubts_bids("a.agent"));
}

TEST_CASE("A bid outside its range, or a role for two seats, is refused") {
  CHECK(mentions(complaint_of([] { load_variant("saga/homeland", {{"a.bid", "1"}}); }), "a.bid"));
  CHECK(mentions(complaint_of([] {
                   load_variant("saga/homeland", {{"role.defender", "a"}, {"role.attacker", "a"}});
                 }),
                 "role"));
}

TEST_CASE("A warband shrinks point by point, and figures too few for a unit join another") {
  const Files files;
  const std::string force = files.write("guard.toml", R"(format = 1
kind = "force"
system = "saga"
include = "saga/common-abilities"
unit = [{ class = "warlord" }, { class = "hearthguard", figures = 6 }, { class = "hearthguard", figures = 6 },
        { class = "warriors", figures = 12 }, { class = "warriors", figures = 12 }]
)");
  const Variant variant = load_variant("saga/hoard", {{"force", force}});
  std::string sizes;
  for (const saga::Roster& roster : rules_of(variant).warbands[Seat{0}][0][0]->rosters[0]) {
    for (const saga::Profile& unit : roster) {
      sizes += std::to_string(unit.figures) + ' ';
    }
    sizes += "| ";
  }
  CHECK(sizes == "1 | 1 4 | 1 8 | 1 6 6 | 1 6 6 8 | 1 6 6 12 4 | 1 6 6 12 12 | ");
}

TEST_CASE("A campaign's setting goes to every stage that has it, unless it names one") {
  const Variant campaign =
      load_variant("saga/britcon", {{"hoard.rounds", "3"}, {"rounds", "5"}, {"area_cap", "4"}});
  CHECK(rounds_of(campaign, 0) == 5);
  CHECK(rounds_of(campaign, 3) == 3);
  CHECK(rounds_of(campaign, 6) == 5);
  CHECK(rounds_of(load_variant("saga/britcon", {}), 6) == 6);
  CHECK(mentions(complaint_of([] {
                   load_variant("saga/britcon", {{"ford.area_cap", "4"}});
                 }),
                 "area_cap"));
  CHECK(mentions(complaint_of([] {
                   load_variant("saga/britcon", {{"area_cup", "4"}});
                 }),
                 "area_cap"));
}

TEST_CASE("A stage is a single game with VP, under a name of its own") {
  const auto [stages, cause] = GENERATE(table<std::string, std::string>({
      {"[[stage]]\nname = 'again'\nscenario = 'saga/britcon'", "a stage is a single game"},
      {"[[stage]]\nname = 'all'\nscenario = 'saga/ford'", "a stage's name"},
      {"[[stage]]\nname = 'duel'\nscenario = '" EVENFIELD_SOURCE_DIR
       "/examples/the-challenge.toml'",
       "awards no VP"},
      {"[[stage]]\nname = 'one'\nscenario = 'saga/ford'\nenabled = false", "at least one"},
  }));
  const Files files;
  const std::string path = files.write("series.toml", campaign_of(stages));
  const std::string complaint = complaint_of([&] { load_variant(path, {}); });
  CAPTURE(complaint);
  CHECK(mentions(complaint, cause));
}

}  // namespace evenfield::test
