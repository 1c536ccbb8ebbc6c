#pragma once

// Small makers of a page's blocks.

#include <string>

#include "analysis/page/page.hpp"

namespace evenfield::cli {

/// A share that is shown with no interval.
Estimate bare(double value);

/// Adds a table of all that the chart shows.
page::Chart with_numbers(page::Chart chart);

page::Text note(std::string words);

/// For a table that was made with the terminal in mind.
page::Table untied(page::Table table);

}  // namespace evenfield::cli
