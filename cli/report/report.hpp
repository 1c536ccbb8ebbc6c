#pragma once

#include <vector>

#include "cli/arguments.hpp"
#include "cli/findings.hpp"

namespace evenfield::cli {

/// A command that has played its games, with patterns found in them.
struct Played {
  const Request& request;
  const Study& study;
  const std::vector<RunResult>& results;
  const Findings& findings;
};

/// A study's answer, or the verdict on a run.
Paragraphs verdict_of(const Played& played);

/// What report.html says. It refers to the results.
page::Page report_on(const Played& played);

/// The last section of any report.
page::Section reproduction_section(const std::string& command, bool is_from_a_batch);

}  // namespace evenfield::cli
