#include <algorithm>
#include <sstream>

#include "tests/scenarios/loader/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/docs.hpp"

namespace evenfield::test {
namespace {

std::string repeated(const std::string& block, int times) {
  std::string text;
  for (int number = 0; number < times; ++number) {
    std::string copy = block;
    text += copy.replace(copy.find('#'), 1, std::to_string(number));
  }
  return text;
}

TEST_CASE("a slip in a scenario is reported with its line and cause") {
  const std::string marsh = "[[terrain]]\nkind = 'marsh'\n";
  const std::string trigger = "[[trigger]]\nname = 't'\nwhen = 'round end'\n";
  const std::vector<std::tuple<std::string, int, std::string>> slips{
      {"titel = 'x'", 3, R"(unknown key "titel"; did you mean "title"?)"},
      {"inculde = 'x'", 3, R"(did you mean "include"?)"},
      {"include = 'saga/britcon-rule'", 3, R"(did you mean "saga/britcon-rules"?)"},
      {"include = 'vikings'", 3, "is a force, not a rule set"},
      {"system = 'sgaa'", 3, R"(did you mean "saga"?)"},
      {"title = \u201Cx\u201D", 3, "curly quotes"},
      {"```", 3, "Markdown"},
      {"title = Ford", 3, "in \"quotes\""},
      {"rounds = 1,5", 3, "decimal with a point"},
      {"rounds = 5", 3, "move the line under a heading [set]"},
      {"round_cap = 2.5", 3, "whole number from 1 to 1000"},
      {"rounds = nan", 3, "finite"},
      {"rounds = 2015-08-14", 3, "date"},
      {"round_cap = 'conquest'", 3, "fixed before"},
      {"caveats = " + std::string(20, '[') + std::string(20, ']'), 3, "nest more than"},
      {"[set]\narea_cap = 31", 4, "from 1 to 30"},
      {"[set]\nwariors.armour = 5", 4, R"(did you mean "warriors.armour"?)"},
      {"[parameters]\nbonus = 3", 4, "move the line to [set]"},
      {"[parameters]\nlevy = { default = true }", 4, "already the name of a piece tag"},
      {"[parameters]\nround = { default = true }", 4, "already has a meaning"},
      {"[parameters]\nn = { default = 9, min = 0, max = 5 }", 4, "from 0 to 5"},
      {"[terrain]\nkind = 'marsh'", 3, "[[terrain]]"},
      {"[[terrain]]\nkind = 'wood'", 4, R"(did you mean "woods"?)"},
      {marsh + "circle = { at = [5, 5], raduis = 2 }", 5, R"(did you mean "radius"?)"},
      {marsh + "circle = { at = [5, 50], radius = 2 }", 5, "from 0 to 36"},
      {marsh + "polygon = [[0, 0], [4, 4], [4, 0], [0, 4]]", 5, "crosses itself"},
      {marsh, 3, R"(needs "circle", "rectangle", "polygon" or "path")"},
      {"[[terrain]]\nname = 'hill'\nkind = 'river'\njitter = 1", 6, "cannot have jitter"},
      {"[deployment]\nbeyond_centre = 17", 4, "zone is 0.99 deep"},
      {"[deployment]\nedges = ['south']", 4, "an edge of its own"},
      {"[[deployment.step]]\npieces = 'not levy'", 3, R"(deploys "Levy" of vikings)"},
      {"[[objective]]\nname = 'conqest'\ncap = 4", 3, R"(did you mean to change "conquest"?)"},
      {"[[objective]]\nname = 'conquest'\nworth = { levey = 1 }", 5, R"(did you mean "levy"?)"},
      {"[[objective]]\nname = 'conquest'\nwhen = 'loss'", 5, R"(cannot be "loss")"},
      {"[[tally]]\nname = 'x'\n[[tally]]\nname = 'x'", 6, "already called"},
      {"[[tally]]\nname = 'vp'", 3, "column"},
      {"[[modifier]]\nstat = 'move'\nadd = 1\nset = 2", 5, "not both"},
      {trigger + "remove = 1", 3, R"(needs "pieces")"},
      {trigger + "if = 'levy'", 6, "about one piece"},
      {trigger + "score = { tally = 'warlord_alive' }", 6, "a count of how things stand"},
      {"[[result]]\nname = 'late'\nvp = [1, 0]", 3, R"(add before = "level")"},
      {"[[result]]\nname = 'level'\noutcome = 'draw'", 5, "must all give"},
      {"[[result]]\nname = 'level'\nvp = [1.5, 1.5]", 5, "whole number"},
      {repeated("[[tally]]\nname = 't#'\n", 18), 37, "20 tallies"},
      {repeated("[[trigger]]\nname = 't#'\nwhen = 'loss'\n", 65), 195, "at most 64"},
      {repeated("[[trigger]]\nname = 't#'\nwhen = 'loss'\nmodify.forbid = 'rest'\n", 37), 1,
       "with 14 units in play, the most is 36"},
      {repeated(marsh + "circle = { at = [#, 1], radius = 1 }\n", 30), 90, "32 features"},
  };
  const Files files;
  for (const auto& slip : slips) {
    const std::string complaint = complaint_of([&] { files.load(std::get<0>(slip)); });
    CAPTURE(std::get<0>(slip).substr(0, 100), complaint);
    CHECK(mentions(complaint, "mine.toml:" + std::to_string(std::get<1>(slip)) + ":"));
    CHECK(mentions(complaint, std::get<2>(slip)));
  }
}

TEST_CASE("a file that cannot be read says why") {
  const Files files;
  const auto complaint_about = [&](const std::string& text) {
    return complaint_of([&] { load_variant(files.write("mine.toml", text), {}); });
  };
  CHECK(mentions(complaint_about(""), "format = 1"));
  CHECK(mentions(complaint_about("format = 2"), "newer Evenfield"));
  CHECK(mentions(complaint_about(std::string("\xFF\xFEz\0z", 5)), "damaged UTF-16"));
  CHECK(mentions(complaint_about(std::string(300'000, '\n')), "larger than"));

  const std::filesystem::path folder =
      std::filesystem::path(files.write("mine.toml", "")).parent_path();
  CHECK(mentions(complaint_of([&] { load_variant(folder.string(), {}); }), "is a folder"));
  CHECK(mentions(complaint_of([&] { load_variant((folder / "mien.toml").string(), {}); }),
                 "mine.toml\"?"));
  CHECK(mentions(complaint_of([] { load_variant("sacred-ground", {}); }),
                 R"(did you mean "saga/sacred-ground"?)"));
}

TEST_CASE("a byte order mark and Windows line ends change nothing") {
  const Files files;
  const std::string text =
      "\xEF\xBB\xBF"
      "format = 1\r\nextends = 'saga/sacred-ground'\r\n[set]\r\nrounds = 3\r\n";
  CHECK(scenario_of(load_variant(files.write("mine.toml", text), {})).rounds == 3);
}

TEST_CASE("an extending file changes blocks by name and keeps the rest") {
  const Variant variant = Files().load(R"(
    [[terrain]]
    name = "hill"
    circle = { radius = 6 }
    [[terrain]]
    name = "west wood"
    enabled = "area_cap > 6"
    [[terrain]]
    name = "east wood"
    rectangle = { from = [44, 20], to = [36, 14] }
    [[result]]
    name = "massacre"
    before = "lead of 5 to 7"
    if = "lead(slaughter) > 20"
    vp = [5, 0])");
  const Scenario& scenario = scenario_of(variant);
  REQUIRE(scenario.terrain.size() == 2);
  CHECK(scenario.terrain[0].shape.thickness() == 6);
  CHECK(scenario.terrain[0].shape.centre() == Point{24, 18});
  CHECK(scenario.terrain[1].name == "east wood");
  CHECK(scenario.terrain[1].shape.centre() == Point{40, 17});
  CHECK(scenario.terrain[1].cover == Cover::Soft);
  CHECK(scenario.rule_names[index_of(scenario.results[2].rule)].result == "massacre");
  CHECK(variant.title == "mine");
}

TEST_CASE("paths are relative to the file that gives them, and every file is hashed") {
  const Files files;
  files.write("shared/long.toml", "format = 1\ninclude = 'deeper/system.toml'\nset.rounds = 9");
  files.write("shared/deeper/system.toml", "format = 1\nsystem_file = 'saga.toml'");
  const auto load_with_long = [&](const std::string& inches) {
    files.write("shared/deeper/saga.toml",
                "format = 1\nextends = 'saga/rules'\nnumbers.L = " + inches);
    return files.load("include = 'shared/long.toml'");
  };
  const Variant variant = load_with_long("10");
  CHECK(scenario_of(variant).rounds == 9);
  CHECK(scenario_of(variant).deployment.zones[Edge::South].bounds.high.y == Approx(7.99));
  CHECK(variant.hash == load_with_long("10").hash);
  CHECK(variant.hash != load_with_long("11").hash);
}

TEST_CASE("a rule set included twice does not undo what was changed in between") {
  const Files files;
  const std::string path =
      files.extending("saga/clash-of-warlords", "include = 'saga/britcon-rules'");
  const Variant variant = load_variant(path, {});
  CHECK(std::get<Destroy>(scenario_of(variant).objectives[0].aim).causes == IdSet{Cause::Melee});
}

TEST_CASE("files cannot extend each other without end") {
  const Files files;
  files.write("other.toml", "format = 1\nextends = './mine.toml'");
  const std::string circle = files.extending("other.toml", "");
  CHECK(mentions(complaint_of([&] { load_variant(circle, {}); }), "other.toml:2:11: "));

  std::string parent = "saga/sacred-ground";
  for (int depth = 0; depth < 9; ++depth) {
    const std::string text = "format = 1\nextends = '" + parent + "'";
    parent = files.write(std::to_string(depth) + ".toml", text);
  }
  CHECK(mentions(complaint_of([&] { load_variant(parent, {}); }), "more than 8 deep"));
}

TEST_CASE("modifiers and triggers compile to what they say") {
  const Variant variant = Files().load(R"(
    [[modifier]]
    forbid = "shoot"
    [[trigger]]
    name = "curse"
    when = { at = "enemy turn start", from_turn = 3 }
    pieces = "levy"
    needs = 5
    once = true
    score = { tally = "conquest", amount = -2 }
    modify = { stat = "range", at_most = "M", until = "round end" })");
  const StatChange& ban = scenario_of(variant).modifiers.at(0).change;
  CHECK(index_of(ban.stat) == index_of(saga::Stat::MayShoot));
  CHECK((ban.change == Change::AtMost && ban.amount == 0));

  const Trigger& curse = scenario_of(variant).triggers.at(0);
  CHECK(curse.when.event == EventKind::TurnStart);
  CHECK(curse.when.turn == Moment::Whose::Enemy);
  CHECK(curse.when.from_round == 3);
  CHECK((curse.once && curse.needs == 5 && curse.dice_label == hash_text("curse")));
  CHECK(scenario_of(variant).tally_names[index_of(curse.score->tally)] == "conquest");
  CHECK(curse.score->amount.value({}) == -2);
  CHECK(index_of(curse.modify->stat) == index_of(saga::Stat::Range));
  CHECK((curse.modify->change == Change::AtMost && curse.modify->amount == 6));
  CHECK(curse.modify_until == EventKind::RoundEnd);
}

TEST_CASE("every built-in loads, and so does a copy of it") {
  const Files files;
  for (const BuiltIn& built_in : built_ins()) {
    CAPTURE(built_in.name);
    CHECK_FALSE(built_in.summary.empty());
    const std::string copy = files.write("copy.toml", std::string(built_in.text));
    const bool is_scenario = built_in.kind == BuiltIn::Kind::Scenario;
    CHECK(check_part(copy).has_value() != is_scenario);
    if (is_scenario) {
      CHECK(load_variant(copy, {}).hash == load_variant(built_in.name, {}).hash);
    }
  }
}

TEST_CASE("every example in the docs loads and plays") {
  const Files files;
  const std::string hill = "format = 1\nextends = 'warmachine/king-of-the-hill'\n";
  const std::vector<std::string> scenarios = toml_examples("scenario-format.md");
  REQUIRE_FALSE(scenarios.empty());
  for (const std::string& text : scenarios) {
    CAPTURE(text);
    const std::string heading = text.starts_with("# Warmachine") ? hill : "";
    const Variant variant = text.starts_with("format") || !heading.empty()
                                ? load_variant(files.write("whole.toml", heading + text), {})
                                : files.load(text);
    CHECK_FALSE(variant.match->play({}, nullptr).leaders.empty());
  }
  const std::vector<std::string> parts = toml_examples("forces-and-agents.md");
  REQUIRE_FALSE(parts.empty());
  for (const std::string& text : parts) {
    CAPTURE(text);
    const std::string path = files.write("part.toml", text);
    const std::string contents = check_part(path).value();
    const std::string key = mentions(contents, "force") ? "a.force" : "a.agent";
    const Variant variant = mentions(contents, "Warmachine")
                                ? load_variant("warmachine/king-of-the-hill", {{key, path}})
                                : files.load("", {{key, path}});
    CHECK_FALSE(variant.match->play({}, nullptr).leaders.empty());
  }
}

TEST_CASE("the tutorial's steps add up to a scenario that plays") {
  std::string text;
  for (const std::string& step : toml_examples("tutorial.md")) {
    text += step;
  }
  const Files files;
  const Variant variant = load_variant(files.write("raid.toml", text), {});
  CHECK(scenario_of(variant).results.size() == 3);
  CHECK_FALSE(variant.match->play({}, nullptr).leaders.empty());
}

TEST_CASE("the haunted woods take figures, more often on an easier roll") {
  const auto taken = [](const std::string& roll) {
    const Variant variant =
        load_variant(EVENFIELD_SOURCE_DIR "/examples/haunted-woods.toml", {{"haunting", roll}});
    REQUIRE(scenario_of(variant).routes.has_obstacles());
    const auto tally = static_cast<TallyId>(variant.tallies.size() - 1);
    int figures = 0;
    for (std::uint64_t game = 0; game < 10; ++game) {
      figures += variant.match->play({.game = game}, nullptr).seats[Seat{0}].tallies[tally];
    }
    return figures;
  };
  CHECK(taken("7") == 0);
  CHECK(taken("6") > 0);
  CHECK(taken("2") > taken("6"));
}

}  // namespace
}  // namespace evenfield::test
