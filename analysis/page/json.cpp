#include "analysis/page/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/study/axis.hpp"

namespace evenfield::page {
namespace {

constexpr std::array<std::string_view, 5> chart_kinds{"intervals", "bars", "columns", "stacks",
                                                      "curves"};

Json values_of(const Series& series) {
  constexpr double parts = 1e5;
  Json values = Json::array();
  for (const std::optional<Estimate>& estimate : series.values) {
    values.push_back(estimate ? Json{{"value", rounded(estimate->value, parts)},
                                     {"low", rounded(estimate->low, parts)},
                                     {"high", rounded(estimate->high, parts)}}
                              : Json());
  }
  return values;
}

/// In ten-thousandths of the most, and at least 1 wherever there is any.
Json heat_of(std::string name, std::string_view kind, const std::vector<Count>& counts) {
  const auto most = static_cast<double>(std::max<Count>(std::ranges::max(counts), 1));
  Json squares = Json::array();
  for (const Count count : counts) {
    squares.push_back(static_cast<int>(std::ceil(1e4 * static_cast<double>(count) / most)));
  }
  return {{"name", std::move(name)}, {"kind", kind}, {"squares", squares}};
}

}  // namespace

std::string text_of(const Json& json) {
  std::string text;
  // A file's name need not be valid UTF-8.
  for (const char letter : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      text += R"(\u003c)";
    } else {
      text += letter;
    }
  }
  return text;
}

Json json_of(const Chart& chart) {
  Json json{{"kind", chart_kinds[index_of(chart.kind)]},
            {"labelAxis", chart.label_axis},
            {"valueAxis", chart.value_axis},
            {"isShare", chart.is_share},
            {"reference", chart.reference ? Json(rounded(*chart.reference, 1e5)) : Json()},
            {"labels", chart.labels},
            {"spansAllShares", chart.spans_all_shares},
            {"asides", chart.asides},
            {"positions", Json::array()},
            {"series", Json::array()}};
  if (std::ranges::all_of(chart.labels,
                          [](const std::string& label) { return number_in(label).has_value(); })) {
    for (const std::string& label : chart.labels) {
      json["positions"].push_back(*number_in(label));
    }
  }
  for (const Series& series : chart.series) {
    json["series"].push_back({{"name", series.name}, {"values", values_of(series)}});
  }
  return json;
}

Json json_of(const Maps& maps) {
  const Squares squares(maps.scenario->table_size);
  Json heats = Json::array();
  for (const Edge edge : IdRange<Edge>(edge_names.size())) {
    if (const Heat& heat = maps.patterns->heat(edge); !heat.stands.empty()) {
      std::string side = fmt::format("the {} side", edge_names[index_of(edge)]);
      if (const RoleId role = role_at(*maps.scenario, edge); role != RoleId::None) {
        side += fmt::format(" ({})", maps.scenario->name_of(role));
      }
      heats.push_back(heat_of(fmt::format("Where {} stands", side), "stands", heat.stands));
      heats.push_back(heat_of(fmt::format("Where {} dies", side), "falls", heat.falls));
    }
  }
  return {{"layout", layout_of(*maps.scenario, nullptr)},
          {"square", rounded(squares.side(), 1e4)},
          {"columns", squares.columns()},
          {"rows", squares.rows()},
          {"heats", heats}};
}

}  // namespace evenfield::page
