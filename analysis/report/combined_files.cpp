#include "analysis/report/combined_files.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "analysis/report/manifest.hpp"
#include "analysis/report/result_table.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield {
namespace {

using loader::Names;

/// Reads back what a `CsvWriter` wrote, with each cell as it stands: quotes, apostrophe and all.
class RowReader {
 public:
  RowReader(const std::filesystem::path& path, CsvStyle style)
      : stream_(path, std::ios::binary), separator_(separator_of(style)) {
    if (!stream_) {
      throw std::runtime_error("cannot read " + path.string());
    }
    stream_.ignore(style == CsvStyle::Plain ? 0 : std::ssize(byte_order_mark));
  }

  /// Empty at the end of the file.
  Names next() {
    Names cells(1);
    bool is_quoted = false;
    for (char letter = 0; stream_.get(letter);) {
      is_quoted = is_quoted != (letter == '"');
      if (!is_quoted && letter == '\n') {
        return cells;
      }
      if (!is_quoted && letter == separator_) {
        cells.emplace_back();
      } else if (is_quoted || letter != '\r') {
        cells.back() += letter;
      }
    }
    return {};
  }

 private:
  std::ifstream stream_;
  char separator_;
};

/// One job's file.
struct Part {
  const JobFolder* job;
  std::filesystem::path path;
  Names columns;
  std::map<std::string, std::string> constants;

  [[nodiscard]] std::string constant(const std::string& key) const {
    const auto found = constants.find(key);
    return found == constants.end() ? "" : found->second;
  }
};

Names columns_of(const std::vector<Part>& parts) {
  Names columns;
  for (const Part& part : parts) {
    for (const std::string& column : part.columns) {
      loader::add_once(columns, column);
    }
    for (const std::string& key : part.job->set_keys) {
      const auto differs = [&](const Part& other) {
        return other.constant(key) != part.constant(key);
      };
      if (std::ranges::any_of(parts, differs)) {
        loader::add_once(columns, std::string(setting_prefix) + key);
      }
    }
  }
  std::ranges::stable_partition(
      columns, [](const std::string& column) { return !column.starts_with(setting_prefix); });
  return columns;
}

void copy_rows(const Part& part, const Names& columns, CsvStyle style, CsvWriter& csv) {
  std::vector<std::optional<std::size_t>> sources(columns.size());
  std::ranges::transform(columns, sources.begin(), [&](const std::string& column) {
    return loader::position_in(part.columns, column);
  });
  RowReader reader(part.path, style);
  reader.next();
  for (Names row = reader.next(); !row.empty(); row = reader.next()) {
    csv.text(part.job->name);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (sources[column]) {
        csv.cell(row.at(*sources[column]));
      } else if (columns[column].starts_with(setting_prefix)) {
        csv.value(part.constant(columns[column].substr(setting_prefix.size())));
      } else {
        csv.blank();
      }
    }
    csv.end_row();
  }
}

}  // namespace

void combine_files(const std::vector<JobFolder>& jobs, CsvStyle style, ResultFolder& folder) {
  for (const std::string_view name : result_names) {
    std::vector<Part> parts;
    for (const JobFolder& job : jobs) {
      if (const std::filesystem::path path = job.path / name;
          name.ends_with(".csv") && std::filesystem::exists(path)) {
        parts.push_back({&job, path, RowReader(path, style).next(),
                         constant_parameters(job.path / manifest_name)});
      }
    }
    if (parts.empty()) {
      continue;
    }
    const Names columns = columns_of(parts);
    CsvWriter csv(folder.add(name), style);
    csv.text("job");
    for (const std::string& column : columns) {
      csv.cell(column);
    }
    csv.end_row();
    for (const Part& part : parts) {
      copy_rows(part, columns, style, csv);
    }
  }
}

}  // namespace evenfield
