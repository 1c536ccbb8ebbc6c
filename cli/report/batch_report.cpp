#include "cli/report/batch_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/command_lines.hpp"
#include "cli/report/blocks.hpp"
#include "cli/report/report.hpp"

namespace evenfield::cli {
namespace {

page::Section job_section(const Job& job, const JobReport& report) {
  page::Section section{job.name, {note(fmt::format("{} {}", report.command, report.scenario))}};
  if (!report.is_complete) {
    section.blocks.emplace_back(
        page::Text{report.error.empty() ? "The batch was interrupted before this job was complete."
                                        : "It failed: " + report.error,
                   page::Text::Kind::Warning});
  } else if (job.request.out) {
    for (const std::string& words :
         verdict_in(std::filesystem::path(*job.request.out) / manifest_name)) {
      section.blocks.emplace_back(page::Text{words});
    }
    section.blocks.emplace_back(
        page::Link{"Its full report", fmt::format("{}/{}", job.name, report_name)});
  } else {
    section.blocks.emplace_back(page::Text{"It was completed. It writes no files."});
  }
  return section;
}

}  // namespace

page::Page report_on_batch(const Request& request, const std::vector<Job>& jobs,
                           const std::vector<JobReport>& reports) {
  const auto completed = std::ranges::count_if(reports, &JobReport::is_complete);
  const std::filesystem::path file = request.operands.front();
  page::Page report{"batch report", file.stem().string(), counted(jobs.size(), "job")};
  report.sections.push_back(
      {"",
       {page::Text{
           fmt::format("{} of {} completed. Each has its verdict here; its charts, replays, "
                       "agents and rulings are in its own report.",
                       completed, counted(jobs.size(), "job")),
           page::Text::Kind::Verdict}}});
  for (std::size_t position = 0; position < jobs.size(); ++position) {
    report.sections.push_back(job_section(jobs[position], reports[position]));
  }
  report.sections.push_back(reproduction_section(command_to_repeat(request), false));
  return report;
}

}  // namespace evenfield::cli
