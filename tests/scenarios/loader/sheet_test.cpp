// Forces as spreadsheets, and files as editors save them.

#include <fmt/core.h>

#include <sstream>

#include "scenarios/loader/sheet/columns.hpp"
#include "tests/scenarios/loader/files.hpp"
#include "tests/support/catch.hpp"

namespace evenfield::test {
namespace {

const std::string tidy_sheet =
    "faction,name,class,figures,equipment,armour,range,melee_dice,bodyguard\n"
    "vikings,Björn,warlord,,,,,,\n"
    ",Archers,levy,12,bows,4,18,0.5,yes\n";

std::string in_utf_16(std::string_view latin_1, bool is_big_endian) {
  std::string bytes;
  for (const char letter : latin_1) {
    bytes += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  }
  return bytes;
}

/// How the first few games go, with that force in seat a.
std::string games_with(const std::string& scenario, const std::string& force) {
  const Variant variant = load_variant(scenario, {{"a.force", force}});
  std::string account;
  for (std::uint64_t game = 0; game < 4; ++game) {
    const GameRecord record = variant.match->play({.game = game}, nullptr);
    account +=
        fmt::format("{} {} {};", record.activations, record.rounds, letters_of(record.leaders));
    for (const int tally : record.seats[Seat{0}].tallies.items) {
      account += std::to_string(tally);
    }
  }
  return account;
}

TEST_CASE("A built-in force plays the same from its sheet, in any letter case") {
  const std::map<std::string, std::string> scenarios{{"saga", "saga/ford"},
                                                     {"warmachine", "warmachine/earthquake"},
                                                     {"mordheim", "mordheim/skirmish"},
                                                     {"flames-of-war", "flames-of-war/forest"},
                                                     {"epic", "epic/pitched-battle"}};
  const Files files;
  for (const BuiltIn& force : built_ins()) {
    if (force.kind != BuiltIn::Kind::Force) {
      continue;
    }
    std::string text;
    for (const loader::Names& row : sheet_for(force)) {
      text += loader::joined(row, "\t") + '\n';
    }
    // A basket's groups are its faction's, and name its platoons exactly.
    if (!force.is_basket) {
      std::ranges::transform(text, text.begin(), [](char letter) { return std::toupper(letter); });
    }
    const std::string scenario =
        force.is_basket ? "flames-of-war/spot" : scenarios.at(force.system);
    CAPTURE(force.name);
    CHECK(games_with(scenario, files.write("mine.csv", text)) == games_with(scenario, force.name));
  }
}

TEST_CASE("A sheet means the same however a spreadsheet has saved it") {
  const std::string tabbed =
      "faction\tname\tclass\tfigures\tequipment\tarmour\trange\tmelee_dice\tbodyguard\r\n"
      "vikings\tBj\xF6rn\twarlord\r\n\tArchers\tlevy\t12\tbows\t4\t18\t0.5\tyes";
  const std::string untidy = GENERATE_COPY(
      "\xEF\xBB\xBF" + tidy_sheet, tabbed, "\xFF\xFE" + in_utf_16(tabbed, false),
      "\xFE\xFF" + in_utf_16(tabbed, true), in_utf_16(tabbed, false),
      std::string("sep=;\nMy raiders, by me;;\n\n"
                  " Name ;FACTION;Class;Figures;Equipment;Armour;Range;Melee dice;Bodyguard;Notes\n"
                  "Björn;Vikings;Warlord;-;;;;;;\"brave; and\nbold\"\n;;;\n"
                  "Archers;Vikings;LEVY;12,0;Bows;4+;18\";0,5;WAHR;\nTotal;;;13\n"),
      std::string("faction,name,class,figures,equipment,armour,range,melee-dice,bodyguard\r"
                  "vikings,Björn,warlord\r,Archers,levy,1.2E+01,bows,4+,\"18\"\"\",1/2,x\r"));
  const Files files;
  const std::string tidy = files.write("tidy.csv", tidy_sheet);
  const std::string other = files.write("OTHER.CSV", untidy);
  CAPTURE(untidy);
  CHECK(check_part(other) == check_part(tidy));
  CHECK(games_with("saga/ford", other) == games_with("saga/ford", tidy));
}

TEST_CASE("A sheet that cannot be read for certain says where and why") {
  const std::string saga = "faction,name,class,figures,range\nvikings,Jarl,warlord\n";
  const auto [text, place, cause] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"name,class\nJarl,warlord\n", ":1:1", "\"faction\""},
      {"faction,name,figurs\nvikings,Jarl,\n", ":1:3", "did you mean \"figures\""},
      {"faction,name,Name\nvikings,Jarl,\n", ":1:3", "two columns"},
      {"faction,name\nvikngs,Jarl\n", ":2:1", "did you mean \"vikings\""},
      {saga + "welsh,Men,levy,12\n", ":3:1", "one faction"},
      {saga + ",jarl,levy,12\n", ":3:2", "already called"},
      {saga + ",Men,levi,12\n", ":3:3", "did you mean \"levy\""},
      {saga + ",Men,levy,12-Mar\n", ":3:4", "made a date"},
      {saga + ",Men,levy,\"1,200\"\n", ":3:4", "thousands"},
      {saga + ",Men,levy,12,30 cm\n", ":3:5", "in inches"},
      {saga + ",Men,levy,12,1,5\n", ":3:6", "more cells"},
      {saga + ",Men,levy,12,1,\n", ":3:5", "more cells"},
      {saga + ",Men,levy,24/2\n", ":3:4", "one number"},
      {saga + ",#N/A,levy,12\n", ":3:2", "a formula's error"},
      {"name,faction,class\nJarl,vikings,warlord\n#1 Men,,levi\n", ":3:3", "\"levy\""},
      {saga + ",\"Men,levy,12\n", ":3:2", "never closed"},
      {"faction,name,M,WS\nreikland,Max,4,\n", ":2:1", "needs \"WS\""},
      {"faction,name,weapon\nkhador,,axe\n", ":2:3", "no model stands above"},
      {"faction,name,units,speed\norks,Mob,2 Boyz,10\n", ":2:4", "is a detachment"},
      {std::string("PK\x03\x04"), ":1:1", "workbook"},
  }));
  const Files files;
  const std::string path = files.write("mine.csv", text);
  CHECK_THAT(complaint_of([&] { check_part(path); }),
             Catch::Contains("mine.csv" + place) && Catch::Contains(cause));
}

TEST_CASE("The manual has every column of a sheet") {
  std::ostringstream manual;
  for (const char* page : {"spreadsheets.md", "forces-and-agents.md", "scenario-format.md"}) {
    manual << std::ifstream(EVENFIELD_SOURCE_DIR "/docs/" + std::string(page)).rdbuf();
  }
  for (const char* system : {"saga", "warmachine", "mordheim", "flames-of-war", "epic"}) {
    for (const loader::SheetBlock& block : loader::sheet_blocks_of(system)) {
      for (const loader::SheetColumn& column : block.columns) {
        CAPTURE(column.heading);
        CHECK(mentions(manual.str(), '`' + column.heading + '`'));
      }
    }
  }
}

TEST_CASE("A scenario loads in each encoding that Notepad offers") {
  const std::string latin_1 = "format = 1\r\nextends = 'saga/ford'\r\ntitle = 'Gu\xE9'\r\n";
  const std::string bytes =
      GENERATE_COPY(std::string(latin_1), "\xFF\xFE" + in_utf_16(latin_1, false),
                    "\xFE\xFF" + in_utf_16(latin_1, true));
  const Files files;
  CHECK(load_variant(files.write("mine.toml.txt", bytes), {}).title == "Gué");
  const std::string curly = files.write("curly.toml", "format = 1\ntitle = \x93Hill\x94\n");
  CHECK(mentions(complaint_of([&] { load_variant(curly, {}); }), "curly quotes"));
}

}  // namespace
}  // namespace evenfield::test
