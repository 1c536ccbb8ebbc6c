#pragma once

// The data that the pages' scripts read. web/types.d.ts describes it.

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>

#include "analysis/page/page.hpp"

namespace evenfield::page {

using Json = nlohmann::json;

/// Fewer digits keep a page small, and the same with every compiler.
inline double rounded(double value, double parts = 100) {
  // Adding 0 turns -0 into 0.
  return std::round(value * parts) / parts + 0.0;
}

inline Json json_of(Point point) { return {rounded(point.x), rounded(point.y)}; }

/// It is safe inside a script element, whatever its strings hold.
std::string text_of(const Json& json);

Json json_of(const Chart& chart);
Json json_of(const Maps& maps);

/// The table with its zones and objectives. A game's field adds what only it settles.
Json layout_of(const Scenario& scenario, const Field* field);

/// The role that always has the edge, or `None`.
RoleId role_at(const Scenario& scenario, Edge edge);

}  // namespace evenfield::page
