#include <fmt/format.h>

#include <chrono>
#include <filesystem>

#include "analysis/report/combined_files.hpp"
#include "cli/commands.hpp"
#include "cli/failure.hpp"
#include "cli/interrupt.hpp"
#include "cli/job_forecast.hpp"
#include "cli/progress.hpp"
#include "cli/report/batch_report.hpp"
#include "cli/text.hpp"

namespace evenfield::cli {
namespace {

namespace fs = std::filesystem;

/// While it lasts, paths are relative to the folder.
class WorkingFolder {
 public:
  explicit WorkingFolder(const fs::path& folder) : before_(fs::current_path()) {
    fs::current_path(folder);
  }
  WorkingFolder(const WorkingFolder&) = delete;
  WorkingFolder& operator=(const WorkingFolder&) = delete;
  ~WorkingFolder() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
  }

 private:
  fs::path before_;
};

void run_job(const Job& job, JobReport& report) {
  try {
    const ExitCode code = job.request.command->carry_out(job.request);
    report.is_complete = code == ExitCode::Done;
    report.error = code == ExitCode::Findings ? "its strict check has findings" : "";
  } catch (const std::exception& error) {
    report.error = failure_from(error).message;
  }
  if (!report.error.empty()) {
    complain(fmt::format("job \"{}\" failed: {}", job.name, report.error));
  }
}

/// Those of the jobs that were completed and have files.
std::vector<JobFolder> folders_of(const std::vector<Job>& jobs,
                                  const std::vector<JobReport>& reports) {
  std::vector<JobFolder> folders;
  for (std::size_t position = 0; position < jobs.size(); ++position) {
    const Request& request = jobs[position].request;
    if (reports[position].is_complete && request.out) {
      JobFolder& folder = folders.emplace_back(JobFolder{jobs[position].name, *request.out});
      std::ranges::transform(request.settings, std::back_inserter(folder.set_keys), &Setting::key);
    }
  }
  return folders;
}

std::string closing_words(const Request& request, const std::vector<JobReport>& reports,
                          double seconds) {
  std::vector<std::string> failed;
  for (const JobReport& report : reports) {
    if (!report.error.empty()) {
      failed.push_back(report.name);
    }
  }
  return paragraph(fmt::format(
      "Completed {} of {} in {}{}.{}", std::ranges::count_if(reports, &JobReport::is_complete),
      counted(reports.size(), "job"), duration_text(seconds),
      failed.empty() ? "" : fmt::format("; {} failed", listed(failed)),
      request.out ? fmt::format(" The combined files are in {}.", *request.out) : ""));
}

void require_a_batch_in(const ResultFolder& folder) {
  if ((folder.holds_results() && command_in(folder.path() / manifest_name) != "batch") ||
      fs::exists(folder.path() / running_checkpoint_name)) {
    throw InputError(
        fmt::format("cannot resume {}: what it holds is not a batch's", folder.path().string()));
  }
}

void publish_batch(const Request& request, const std::vector<Job>& jobs,
                   const std::vector<JobReport>& reports, double seconds, ResultFolder& folder) {
  if (request.if_exists == IfExists::Resume && folder.holds_results() &&
      std::ranges::none_of(reports, &JobReport::is_complete)) {
    complain("no job was completed, so the combined files are the earlier ones");
    return;
  }
  combine_files(folders_of(jobs, reports), request.csv_style, folder);
  folder.add(report_name).write(page::html_of(report_on_batch(request, jobs, reports)));
  folder.publish(manifest_of(reports, seconds));
}

}  // namespace

ExitCode run_batch(const Request& request) {
  const auto start = std::chrono::steady_clock::now();
  const std::vector<Job> jobs = read_jobs(request);
  const std::atomic<bool>& interrupted = catch_interrupts();
  std::optional<ResultFolder> folder;
  if (request.out) {
    folder.emplace(*request.out, request.if_exists);
    if (request.if_exists == IfExists::Resume) {
      require_a_batch_in(*folder);
    }
  }

  const fs::path home = fs::absolute(request.operands.front()).parent_path();
  if (!request.quiet && jobs.size() > 1) {
    const WorkingFolder beside_the_file(home);
    if (const double seconds = forecast_seconds(jobs); seconds >= shortest_wait_told) {
      complain(fmt::format("estimated time: {} will take about {}", counted(jobs.size(), "job"),
                           duration_text(seconds)));
    }
  }

  std::vector<JobReport> reports;
  for (const Job& job : jobs) {
    JobReport& report = reports.emplace_back(
        JobReport{job.name, std::string(job.request.command->name), job.request.operands.front()});
    if (interrupted) {
      continue;
    }
    if (!request.quiet) {
      fmt::print("== Job {} of {}: {}\n\n", reports.size(), jobs.size(), job.name);
    }
    const WorkingFolder beside_the_file(home);
    run_job(job, report);
    fmt::print("{}", request.quiet ? "" : "\n");
  }

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (folder) {
    publish_batch(request, jobs, reports, elapsed.count(), *folder);
  }
  if (!request.quiet) {
    fmt::print("{}", closing_words(request, reports, elapsed.count()));
  }
  if (interrupted) {
    return ExitCode::Interrupted;
  }
  return std::ranges::all_of(reports, &JobReport::is_complete) ? ExitCode::Done : ExitCode::Failed;
}

}  // namespace evenfield::cli
