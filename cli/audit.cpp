// The command `audit`.

#include "analysis/audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/command_lines.hpp"
#include "cli/commands.hpp"
#include "cli/failure.hpp"
#include "cli/grounds.hpp"
#include "cli/interrupt.hpp"
#include "cli/runner.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

using audit::Finding;

/// One of 1 or more is in points.
double tolerance_of(const Request& request) {
  const double given = request.tolerance.value_or(audit::Task{}.tolerance);
  if (given >= 100) {
    throw InputError("--tolerance is in points of score, such as 5, or a fraction, such as 0.05");
  }
  return given >= 1 ? given / 100 : given;
}

std::string command_text(const Finding& finding) {
  std::string text = "evenfield";
  for (const std::string& word : finding.command) {
    text += ' ' + quoted_for_shell(word);
  }
  return text;
}

std::string example_text(const Finding& finding) {
  return finding.example ? replay_command(finding.example->recipe, finding.example->key) : "";
}

std::string_view robustness_text(const Finding& finding) {
  return finding.robustness ? audit::robustness_names[index_of(*finding.robustness)] : "";
}

std::string checks_text(const Finding& finding) {
  std::vector<std::string> checks;
  checks.reserve(finding.checks.size());
  for (const audit::Check& check : finding.checks) {
    checks.push_back(fmt::format("{} {}", check.name, audit::in_words(check.estimate)));
  }
  return checks.empty() ? ""
                        : fmt::format("That is {}. It scores, with {}.", robustness_text(finding),
                                      listed(checks));
}

std::string numbered(std::size_t number, const Finding& finding) {
  return fmt::format("{}. [{}] {}", number, audit::severity_names[index_of(finding.severity)],
                     finding.message);
}

std::string list_of(const audit::Findings& findings) {
  std::string text;
  std::size_t number = 0;
  for (const Finding& finding : findings) {
    text += '\n' + paragraph(numbered(++number, finding));
    if (!finding.checks.empty()) {
      text += paragraph(checks_text(finding));
    }
    text += fmt::format("  See:    {}\n", command_text(finding));
    if (finding.example) {
      text += fmt::format("  Watch:  {}\n", example_text(finding));
    }
  }
  return text;
}

page::Section findings_section(const audit::Findings& findings) {
  using Style = page::Text::Kind;
  page::Section section{"Findings"};
  std::size_t number = 0;
  for (const Finding& finding : findings) {
    section.blocks.emplace_back(page::Text{numbered(++number, finding)});
    for (const page::Text& text : {page::Text{checks_text(finding), Style::Note},
                                   page::Text{command_text(finding), Style::Command},
                                   page::Text{example_text(finding), Style::Command}}) {
      if (!text.words.empty()) {
        section.blocks.emplace_back(text);
      }
    }
  }
  return section;
}

void write_findings(RunFiles& files, const Study& study, const audit::Findings& findings) {
  ResultTable table =
      files.add_table("findings.csv", {"severity", "kind", "subject", "estimate", "low", "high",
                                       "robustness", "message", "checks", "command", "replay"});
  for (const Finding& finding : findings) {
    CsvWriter& csv = table.start_row(study.cells.front(), whole_stage);
    csv.text(audit::severity_names[index_of(finding.severity)])
        .text(audit::kind_names[index_of(finding.kind)])
        .text(finding.subject);
    if (finding.estimate) {
      csv.estimate(*finding.estimate);
    } else {
      csv.blank().blank().blank();
    }
    csv.text(robustness_text(finding)).text(finding.message).text(checks_text(finding));
    csv.text(command_text(finding)).text(example_text(finding));
    table.end_row();
  }
}

Count faults_in(const audit::Findings& findings) {
  return static_cast<Count>(std::ranges::count_if(
      findings, [](const Finding& finding) { return finding.severity != audit::Severity::Note; }));
}

Paragraphs conclusion_of(const audit::Report& report, const Variant& variant, double tolerance) {
  const bool is_uneven = std::ranges::any_of(
      report.findings, [](const Finding& finding) { return finding.kind <= audit::Kind::Seat; });
  const Count faults = faults_in(report.findings);
  std::string words =
      faults == 0 ? "The audit found no fault."
                  : fmt::format("The audit has {}. The gravest: {}", counted(faults, "finding"),
                                report.findings.front().message);
  if (!report.is_complete) {
    return {words + " It was interrupted, so there may be more."};
  }
  if (!is_uneven) {
    words += fmt::format(
        " No turn order, edge, role or force was shown to be more than {:g} points from even.",
        100 * tolerance);
  }
  if (!variant.stages.empty()) {
    words += " For rules, rulings and remedies, audit each of its scenarios alone.";
  }
  return {words};
}

}  // namespace

ExitCode audit_scenario(const Request& request) {
  Request own = request;
  audit::Task task{base_recipe(request), request.effort,       tolerance_of(request),
                   request.plan.seed,    request.plan.threads, &catch_interrupts()};
  const Study study = load_study({task.base}, {}, request.plan.threads);
  const Variant& variant = study.cells.front().variant;
  require_same_files_on_every_rank(study);
  Runner runner(own);
  const ProgressBar clock;
  if (!request.quiet) {
    task.on_progress = [told = std::string_view()](std::string_view step,
                                                   Count /*played*/) mutable {
      if (std::exchange(told, step) != step) {
        complain(fmt::format("looking at {}", step));
      }
    };
  }
  const audit::Report report = audit::examine(task);

  own.plan.games = report.base_games;
  const RunResult& base = runner.play(study).front();
  if (RunFiles* files = runner.files()) {
    write_findings(*files, study, report.findings);
  }
  const std::string heading = fmt::format("Audit of {} ({}), seed {}. Intervals are 95%.",
                                          variant.title, variant.name, task.seed);
  const ExitCode code =
      runner.finish({.summary = paragraph(heading) + list_of(report.findings) +
                                text_of({grounds_of(variant, base.whole())}),
                     .answer = {conclusion_of(report, variant, task.tolerance)},
                     .search_games = report.games,
                     .time_taken = fmt::format("Played {} in {}", counted(report.games, "game"),
                                               duration_text(clock.seconds())),
                     .sections = {findings_section(report.findings)}});
  return code == ExitCode::Done && request.strict && faults_in(report.findings) > 0
             ? ExitCode::Findings
             : code;
}

}  // namespace evenfield::cli
