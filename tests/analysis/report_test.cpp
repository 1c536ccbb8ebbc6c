#include "analysis/report/run_files.hpp"
#include "analysis/report/table_picture.hpp"
#include "tests/analysis/scratch.hpp"
#include "tests/analysis/scripted_match.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::testing {
namespace {

using Names = std::set<std::string>;

template <class Fill>
std::string row_in(CsvStyle style, Fill fill) {
  const Scratch scratch;
  PendingFile file(scratch / "row.csv");
  CsvWriter csv(file, style);
  fill(csv);
  csv.end_row();
  file.publish();
  return scratch.read("row.csv");
}

std::string cell(std::string_view text) {
  const std::string row = row_in(CsvStyle::Plain, [&](CsvWriter& csv) { csv.text(text); });
  return row.substr(0, row.size() - 2);
}

/// Seat a wins, then there is a draw, then a game is unfinished.
std::shared_ptr<ScriptedMatch> three_games() {
  auto match = std::make_shared<ScriptedMatch>([](GameKey key) {
    const std::array<SeatSet, 3> leaders{SeatSet{seat_a}, SeatSet{seat_a, seat_b}, SeatSet{}};
    GameRecord game = game_led_by(leaders.at(key.game));
    game.seats[seat_a].tallies[TallyId{0}] = key.game == 0 ? -2 : 7;
    game.rule_counts[RuleId{0}] = static_cast<int>(key.game);
    return game;
  });
  match->rules.tally_names = {"loot"};
  match->rules.rule_names = {{"storm", "1"}, {"truce", ""}};
  return match;
}

void write_run(const Variant& variant, const Scratch& scratch) {
  const RunPlan plan{.games = 3, .groupings = {{Trait::Seat}}};
  const Study study{{{.recipe{.label = "base"}, .variant = variant}}};
  RunFiles files({.folder = scratch.path(), .per_game = true});
  files.begin(study);
  const RunHooks hooks{.on_game = [&](Count game, std::span<const GameRecord> records) {
    files.add_game(game, records);
  }};
  files.publish(plan, play_study(study, plan, hooks), {}, "");
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE("each CSV style has its own mark, separator and decimal sign") {
  const auto fill = [](CsvWriter& csv) { csv.text("v1.x").whole(-1234).decimal(0.5).blank(); };
  CHECK(row_in(CsvStyle::Plain, fill) == "v1.x,-1234,0.500000,\r\n");
  CHECK(row_in(CsvStyle::Excel, fill) == "\xEF\xBB\xBFv1.x,-1234,0.500000,\r\n");
  CHECK(row_in(CsvStyle::ExcelEu, fill) == "\xEF\xBB\xBFv1.x;-1234;0,500000;\r\n");
}

TEST_CASE("text is quoted as RFC 4180 says") {
  CHECK(cell("a,b") == R"("a,b")");
  CHECK(cell("a;b") == R"("a;b")");
  CHECK(cell(R"(the "ford")") == R"("the ""ford""")");
  CHECK(cell("two\nlines") == "\"two\nlines\"");
}

TEST_CASE("text that a spreadsheet would reinterpret stays text") {
  for (const std::string risky :
       {"=1+1", "+3", "-x", "@home", "\tx", "5-1", "3/4", "1.2.2024", "MARCH1", "2 Sept"}) {
    CHECK(cell(risky) == '\'' + risky);
  }
  for (const std::string safe : {"6", "12", "march", "lead 5-1", "a+b", "d6", "marker 2", "Æsir"}) {
    CHECK(cell(safe) == safe);
  }
  CHECK(cell("=f(1,2)") == "\"'=f(1,2)\"");
}

TEST_CASE("the files of a small run are exactly as worked out by hand") {
  const Scratch scratch;
  write_run({.name = "raid", .match = three_games()}, scratch);
  CHECK(scratch.read("games.csv") ==
        "scenario,variant,stage,game,rounds,ending,winner,"
        "a_order,a_edge,a_role,a_vp,a_loot,b_order,b_edge,b_role,b_vp,b_loot\r\n"
        "raid,base,all,0,3,last round,a,first,south,,4,-2,second,west,,0,0\r\n"
        "raid,base,all,1,3,last round,draw,first,south,,4,7,second,west,,4,0\r\n"
        "raid,base,all,2,3,round cap,unfinished,first,south,,0,7,second,west,,0,0\r\n");
  CHECK(scratch.read("scores.csv") ==
        "scenario,variant,stage,by,side,tally,value,games\r\n"
        "raid,base,all,seat,a,vp,0,1\r\n"
        "raid,base,all,seat,a,vp,4,2\r\n"
        "raid,base,all,seat,a,loot,-2,1\r\n"
        "raid,base,all,seat,a,loot,7,2\r\n"
        "raid,base,all,seat,b,vp,0,2\r\n"
        "raid,base,all,seat,b,vp,4,1\r\n"
        "raid,base,all,seat,b,loot,0,3\r\n");
  CHECK(scratch.read("endings.csv") ==
        "scenario,variant,stage,ending,round,games\r\n"
        "raid,base,all,last round,3,2\r\n"
        "raid,base,all,round cap,3,1\r\n");
  CHECK(scratch.read("rules.csv") ==
        "scenario,variant,stage,rule,result,times,games\r\n"
        "raid,base,all,storm,1,3,2\r\n"
        "raid,base,all,truce,,0,0\r\n");
  CHECK(scratch.read("outcomes.csv")
            .starts_with("scenario,variant,stage,by,side,games,wins,draws,losses,unfinished,"
                         "win_rate,win_low,win_high,score,score_low,score_high,"
                         "mean_vp,vp_low,vp_high\r\n"
                         "raid,base,all,seat,a,3,1,1,0,1,0.333333,0.061492,0.792340,0.666667,"));
}

TEST_CASE("where no VP are awarded their cells are empty") {
  const Scratch scratch;
  const std::shared_ptr<ScriptedMatch> match = three_games();
  match->rules.awards_vp = false;
  write_run({.name = "raid", .match = match}, scratch);
  CHECK(scratch.read("outcomes.csv").ends_with(",,,\r\n"));
  CHECK(has(scratch.read("games.csv"), "a,first,south,,,-2,"));
  CHECK_FALSE(has(scratch.read("scores.csv"), "vp"));
}

TEST_CASE("run.json escapes text and keeps each parameter's type") {
  const Scratch scratch;
  write_run({.name = "a \"raid\"\xFF",
             .parameters = {{.name = "rounds", .value = 7.0},
                            {.name = "reach", .value = 1.5},
                            {.name = "fog", .value = true}},
             .hash = 0xABC,
             .match = three_games()},
            scratch);
  const std::string manifest = scratch.read("run.json");
  for (const char* const entry :
       {R"("scenario": "a \"raid\")", R"("hash": "0000000000000abc")", R"("rounds": 7,)",
        R"("reach": 1.5,)", R"("fog": true)", R"("games": 3,)", R"("activations": 30,)",
        R"("complete": true)"}) {
    CAPTURE(entry, manifest);
    CHECK(has(manifest, entry));
  }
}

TEST_CASE("a run that is abandoned leaves the earlier results as they were") {
  const Scratch scratch;
  scratch.write("games.csv", "earlier");
  {
    ResultFolder folder(scratch.path(), IfExists::Overwrite);
    folder.add("games.csv").write("half a ro");
    folder.add("rules.csv").write("half a ro");
  }
  CHECK(scratch.files_in(".") == Names{"games.csv"});
  CHECK(scratch.read("games.csv") == "earlier");
}

TEST_CASE("the picture is to scale with north up, and escapes the file's text") {
  const std::shared_ptr<ScriptedMatch> match = three_games();
  match->rules.table_size = {48, 36};
  match->rules.terrain.push_back({.shape = Shape::circle({12, 30}, 2), .name = "<b>&"});
  const std::string svg = picture_of_table({.title = "Cats & </title>", .match = match});
  // 18 pixels to the unit, from a corner at (56, 64).
  CHECK(has(svg, R"(<circle cx="272.0" cy="172.0" r="36.0")"));
  CHECK(has(svg, ">&lt;b&gt;&amp;</text>"));
  CHECK(has(svg, "<title>Cats &amp; &lt;/title&gt;</title>"));
}

}  // namespace
}  // namespace evenfield::testing
