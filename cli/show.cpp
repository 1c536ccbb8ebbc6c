// The command `show`.

#include <fmt/format.h>

#include <cmath>

#include "analysis/report/game_words.hpp"
#include "analysis/report/table_picture.hpp"
#include "cli/commands.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

/// A third in full would make its column twice as wide.
std::string briefly(const ParameterValue& value) {
  const double* const number = std::get_if<double>(&value);
  return number != nullptr && *number != std::floor(*number) ? fmt::format("{:.5g}", *number)
                                                             : to_text(value);
}

std::string range_of(const Parameter& parameter) {
  if (!parameter.choices.empty()) {
    return fmt::to_string(fmt::join(parameter.choices, "|"));
  }
  if (std::holds_alternative<bool>(parameter.default_value)) {
    return fmt::format("{}|{}", to_text(true), to_text(false));
  }
  if (std::holds_alternative<double>(parameter.default_value)) {
    return fmt::format("{}..{}", to_text(parameter.min), to_text(parameter.max));
  }
  return "name or path";
}

std::string parameters_in(const Variant& variant, Parameter::Group group) {
  // A long list of choices would push every row's meaning off the page.
  constexpr std::size_t longest_range = 18;
  TextTable table("lllw");
  table.add({"name", "default", "range", "meaning"});
  for (const Parameter& parameter : variant.parameters) {
    if (parameter.group != group) {
      continue;
    }
    std::string range = range_of(parameter);
    std::string meaning = parameter.help;
    if (range.size() > longest_range && !parameter.choices.empty()) {
      meaning += fmt::format(" (one of {})", fmt::join(parameter.choices, ", "));
      range = "a word";
    }
    if (!parameter.ruling.empty()) {
      meaning += fmt::format(" [{}]", parameter.ruling);
    }
    if (parameter.value != parameter.default_value) {
      meaning = fmt::format("NOW {}. {}", to_text(parameter.value), meaning);
    }
    table.add({parameter.name, briefly(parameter.default_value), range, meaning});
  }
  return table.size() > 1 ? table.text() : "";
}

std::string notes(const std::vector<NamedNote>& named) {
  TextTable table("lw");
  for (const NamedNote& note : named) {
    table.add({note.name, note.help});
  }
  return table.text();
}

std::string results(const Scenario& scenario) {
  TextTable table("rw");
  for (const Result& result : scenario.results) {
    table.add({fmt::format("{}.", table.size() + 1), name_of(result, scenario)});
  }
  return table.text();
}

std::string description_of(const Variant& variant) {
  using Group = Parameter::Group;
  const Scenario& scenario = variant.match->scenario();
  std::string text = fmt::format("{} ({})\n", variant.title, variant.name);
  text += fmt::format("A {} scenario for {} players, on a table {:g} by {:g}.\n", variant.system,
                      scenario.seat_count, scenario.table_size.x, scenario.table_size.y);
  if (!variant.description.empty()) {
    text += '\n' + paragraph(variant.description);
  }
  if (!variant.source.empty()) {
    text += paragraph("Source: " + variant.source);
  }
  text += section("Parameters (change any with --set NAME=VALUE)",
                  parameters_in(variant, Group::Scenario));
  text += section("Rulings, where the published rules are unclear",
                  parameters_in(variant, Group::Ruling));
  text += section("Sides", parameters_in(variant, Group::Side));
  text += section("Tallies", notes(variant.tallies));
  text += section("Results: the first that suits a side decides the game", results(scenario));
  text += section("The system's numbers", parameters_in(variant, Group::System));
  text += section("The system's words, for scenario files", notes(variant.vocabulary));

  TextTable caveats("w");
  for (const std::string& caveat : variant.caveats) {
    caveats.add({caveat});
  }
  return text + section("Caveats", caveats.text());
}

}  // namespace

ExitCode show_scenario(const Request& request) {
  if (request.out && !request.out->ends_with(".svg")) {
    throw InputError(
        fmt::format("show --out draws a picture, so \"{}\" must end in .svg", *request.out));
  }
  const Variant variant = load_variant(request.operands[0], request.settings);
  if (request.out) {
    write_file(*request.out, picture_of_table(variant), request.if_exists);
    fmt::print("Drew the table of {} in {}.\n", variant.title, *request.out);
  } else {
    fmt::print("{}", description_of(variant));
  }
  return ExitCode::Done;
}

}  // namespace evenfield::cli
