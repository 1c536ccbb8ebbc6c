#include "cli/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/campaign_summary.hpp"
#include "cli/command_lines.hpp"
#include "cli/figures.hpp"
#include "cli/grounds.hpp"
#include "cli/report/blocks.hpp"
#include "cli/report/replays.hpp"
#include "cli/report/variant_sections.hpp"
#include "cli/study_frame.hpp"
#include "cli/verdict.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::cli {
namespace {

using Kind = page::Text::Kind;

/// Each has a part of its own in the page, for each variant that is shown in detail.
constexpr std::size_t most_stages_shown = 16;

bool is_study(const Played& played) { return !played.findings.answer.paragraphs.empty(); }

Paragraphs verdict_on_run(const RunResult& result) {
  const bool is_campaign = result.stages.size() > 1;
  Paragraphs verdict = full_verdict_on(result.whole(), is_campaign);
  if (is_campaign && result.whole().games() > 0) {
    verdict.push_back(verdict_on_stages(result));
  }
  return verdict;
}

page::Section verdict_section(const Paragraphs& verdict, Kind first) {
  page::Section section;
  for (const std::string& words : verdict) {
    section.blocks.emplace_back(page::Text{words, section.blocks.empty() ? first : Kind::Plain});
  }
  return section;
}

page::Section opening_section(const Played& played) {
  const Paragraphs verdict = verdict_of(played);
  page::Section section = verdict_section(
      is_study(played) ? Paragraphs{fmt::to_string(fmt::join(verdict, " "))} : verdict,
      Kind::Verdict);
  if (const std::string& settings = played.findings.answer.settings; !settings.empty()) {
    section.blocks.emplace_back(page::Text{settings, Kind::Command});
  }
  if (const Shard shard = played.request.plan.shard; shard.of > 1) {
    section.blocks.emplace_back(page::Text{
        fmt::format("This is only shard {} of {}.", shard.number, shard.of), Kind::Warning});
  }
  if (!played.results.front().complete) {
    section.blocks.emplace_back(
        page::Text{"It was interrupted, so these results are incomplete.", Kind::Warning});
  }
  if (const auto stalled = std::ranges::count_if(
          played.results,
          [](const RunResult& result) { return result.whole().often_unfinished(); });
      stalled > 0) {
    const std::string where =
        is_study(played) ? " in " + counted(static_cast<Count>(stalled), "variant") : "";
    section.blocks.emplace_back(page::Text{
        fmt::format("Over 5% of the games were unfinished{}, so their rates say little.", where),
        Kind::Warning});
  }
  return section;
}

/// A campaign's stages follow its own sections, each in a fold.
std::vector<page::Section> detail_of(const Variant& variant, const RunPlan& plan,
                                     const RunResult& result) {
  std::vector<page::Section> sections = sections_on(variant, plan, result.stages.front());
  page::Section stages{variant.is_campaign() ? "Stage by stage" : "Scenario by scenario"};
  for (std::size_t position = 0; position < variant.stages.size(); ++position) {
    const Variant& stage = variant.stages[position];
    const StageResult& games = result.stages[position + 1];
    if (games.totals.games() == 0) {
      continue;
    }
    page::Fold fold{fmt::format("{}: {}", stage.stage_name, stage.title), false,
                    sections_on(stage, plan, games)};
    fold.sections.insert(fold.sections.begin(),
                         verdict_section(full_verdict_on(games.totals, false), Kind::Plain));
    stages.blocks.emplace_back(std::move(fold));
  }
  if (!stages.blocks.empty()) {
    page::Table overview = stage_table(result);
    overview.caption.clear();
    stages.blocks.insert(stages.blocks.begin(), overview);
    if (page::Table bands = band_table(result.whole()); !bands.rows.empty()) {
      stages.blocks.insert(stages.blocks.begin() + 1, std::move(bands));
    }
    sections.push_back(std::move(stages));
  }
  return sections;
}

page::Section variants_section(const Played& played) {
  page::Section section{"Variants in detail"};
  std::size_t stages_shown = 0;
  for (const std::size_t position : played.findings.featured) {
    const Cell& cell = played.study.cells[position];
    const RunResult& result = played.results[position];
    stages_shown += result.stages.size();
    if (stages_shown > most_stages_shown && !section.blocks.empty()) {
      break;
    }
    page::Fold fold{cell.recipe.label, section.blocks.empty(),
                    detail_of(cell.variant, played.request.plan, result)};
    fold.sections.insert(fold.sections.begin(),
                         verdict_section(verdict_on_run(result), Kind::Plain));
    section.blocks.emplace_back(std::move(fold));
  }
  if (section.blocks.size() < played.study.cells.size()) {
    section.blocks.emplace_back(page::Text{
        fmt::format("Shown: {} of {}. The CSV files have them all, and a run of any one gives a "
                    "report like these.",
                    section.blocks.size(), counted(played.study.cells.size(), "variant")),
        Kind::Note});
  }
  return section;
}

page::Table agent_table(const std::vector<RunResult>& results) {
  page::Table table{.caption = "How the agents play", .layout = "lw", .has_heading = false};
  const std::vector<std::string> seen = names_seen(results, &Position::agent);
  for (const BuiltIn& agent : built_ins()) {
    if (agent.kind == BuiltIn::Kind::Agent && loader::contains(seen, agent.name)) {
      table.rows.push_back({agent.name, agent.summary});
    }
  }
  return table;
}

page::Table ruling_table(const Study& study) {
  page::Table table{"Rulings, where the published rules are unclear or silent",
                    "llw",
                    {{"parameter", "value", "what it decides"}}};
  for (const Parameter& parameter : shared_parameters(study.cells.front().variant)) {
    if (parameter.group == Parameter::Group::Ruling) {
      const bool varies = std::ranges::any_of(study.varied, [&](const std::string& key) {
        return key == parameter.name || key.ends_with('.' + parameter.name) ||
               parameter.name.ends_with('.' + key);
      });
      const std::string value = to_text(parameter.value) +
                                (parameter.value == parameter.default_value ? "" : " (changed)");
      table.rows.push_back(
          {parameter.name, varies ? "varies" : value,
           parameter.help +
               (parameter.ruling.empty() ? "" : fmt::format(" ({})", parameter.ruling))});
    }
  }
  return table;
}

page::Section grounds_section(const Played& played) {
  const Variant& base = played.study.cells.front().variant;
  page::Table grounds = is_study(played)
                            ? grounds_of(played.study, played.request.settings, played.results)
                            : grounds_of(base, played.results.front().whole());
  // They have a table of their own.
  std::erase_if(grounds.rows, [](const page::Table::Row& row) { return row.front() == "Rulings"; });
  if (!base.source.empty()) {
    grounds.rows.push_back({"Source", base.source});
  }
  return {std::exchange(grounds.caption, ""),
          {untied(grounds), agent_table(played.results), ruling_table(played.study)}};
}

std::string subtitle_of(const Played& played) {
  const Variant& base = played.study.cells.front().variant;
  const RunResult& first = played.results.front();
  const RunPlan& plan = played.request.plan;
  return is_study(played)
             ? fmt::format("{}: {}", base.name, extent_of(played.study, plan, first))
             : fmt::format("{}: {}, seed {}", base.name,
                           counted(first.whole().games(), base.is_campaign() ? "campaign" : "game"),
                           plan.seed);
}

}  // namespace

Paragraphs verdict_of(const Played& played) {
  if (!is_study(played)) {
    return verdict_on_run(played.results.front());
  }
  Paragraphs answer = played.findings.answer.paragraphs;
  std::ranges::transform(answer, answer.begin(),
                         [](const std::string& words) { return untied(words); });
  return answer;
}

page::Section reproduction_section(const std::string& command, bool is_from_a_batch) {
  return {"To reproduce it",
          {page::Text{command, Kind::Command},
           page::Text{fmt::format(
                          "Evenfield {} gives the same numbers from the same files, with any "
                          "number of threads. Add --out and a folder to write this report again.{}",
                          program_version(),
                          is_from_a_batch ? " Paths start from the folder of the batch file." : ""),
                      Kind::Note}}};
}

page::Page report_on(const Played& played) {
  const Request& request = played.request;
  const std::size_t featured = played.findings.featured.front();
  page::Page report{
      is_study(played) ? fmt::format("{} report", request.command->name) : "balance report",
      played.study.cells.front().variant.title,
      subtitle_of(played),
      {opening_section(played)}};
  std::vector<page::Section>& sections = report.sections;
  std::ranges::copy(played.findings.sections, std::back_inserter(sections));
  if (played.results.front().whole().games() > 0) {
    const Cell& cell = played.study.cells[featured];
    if (is_study(played)) {
      sections.push_back(variants_section(played));
    } else {
      std::ranges::move(detail_of(cell.variant, request.plan, played.results.front()),
                        std::back_inserter(sections));
    }
    sections.push_back(
        replay_section(cell, request.plan.seed, *played.results[featured].highlights));
    if (std::vector<page::Block>& blocks = sections.back().blocks; is_study(played)) {
      blocks.emplace(blocks.begin(),
                     page::Text{fmt::format("These are from the variant {}.", cell.recipe.label)});
    }
    sections.push_back(grounds_section(played));
  }
  sections.push_back(
      reproduction_section(command_to_repeat(request, played.results.front()), request.is_job));
  return report;
}

}  // namespace evenfield::cli
