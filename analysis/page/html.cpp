#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <kainjow/mustache.hpp>
#include <map>
#include <stdexcept>

#include "analysis/page/json.hpp"
#include "analysis/report/manifest.hpp"
#include "scenarios/loader/embedded.hpp"

namespace evenfield {

/// The files of web/, and Chart.js. The build writes the definition.
std::vector<EmbeddedFile> web_files();

namespace page {
namespace {

namespace mustache = kainjow::mustache;
using Fields = mustache::object;

constexpr std::array<std::string_view, 5> text_classes{"plain", "verdict", "warning", "note",
                                                       "command"};

/// In the order in which they depend on one another.
constexpr std::array<std::string_view, 9> scripts{"elements.js",   "charts.js",   "ground.js",
                                                  "maps.js",       "timeline.js", "pieces.js",
                                                  "commentary.js", "viewer.js",   "page.js"};

std::string web_file(std::string_view name) {
  static const std::vector<EmbeddedFile> files = web_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::path);
  if (file == files.end()) {
    throw std::logic_error(fmt::format("{} was not built into the program", name));
  }
  return std::string(file->text);
}

/// Templates escape every field but those in three braces, which take only markup made here.
std::string fill(std::string_view name, const Fields& fields) {
  mustache::mustache form(web_file(fmt::format("{}.mustache", name)));
  return form.render(mustache::data(fields));
}

/// Letters that mean something in an address are only part of a file's name here.
std::string address_of(std::string_view path) {
  std::string address = "./";
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        (byte < 128 && std::isalnum(byte) != 0) || letter == '/' || letter == '.' || letter == '-';
    address += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return address;
}

mustache::list cells_of(const Table& table, const Table::Row& row, bool is_heading,
                        std::size_t& next_shade) {
  mustache::list cells;
  for (std::size_t column = 0; column < table.layout.size(); ++column) {
    Fields cell{{"text", column < row.size() ? row[column] : ""},
                {"align", std::string(1, table.layout[column])},
                {"names_row", column == 0},
                {"shade", false}};
    if (!is_heading && column > 0 && next_shade < table.shades.size()) {
      const double shade = table.shades[next_shade++];
      cell["shade"] = Fields{{"sign", shade < 0 ? "below" : "above"},
                             {"depth", fmt::format("{:.2f}", std::abs(shade))}};
    }
    cells.emplace_back(cell);
  }
  return cells;
}

mustache::list list_of(const std::vector<std::string>& texts) {
  return {texts.begin(), texts.end()};
}

class Writer {
 public:
  std::string write(const Page& page) {
    const std::string body = write(page.sections);
    mustache::list contents;
    for (const Section& section : page.sections) {
      if (!section.blocks.empty() && !section.heading.empty()) {
        contents.emplace_back(Fields{{"id", id_of(section)}, {"heading", section.heading}});
      }
    }
    std::string script;
    for (const std::string_view name : scripts) {
      script += web_file(name);
    }
    return fill("page",
                {{"kind", page.kind},
                 {"title", page.title},
                 {"subtitle", page.subtitle},
                 {"version", std::string(program_version())},
                 {"contents", contents},
                 {"body", body},
                 {"style", web_file("page.css") + web_file("ground.css") + web_file("viewer.css")},
                 {"library", has_charts_ ? web_file("chart.min.js") : ""},
                 {"script", script}});
  }

 private:
  std::string id_of(const Section& section) {
    return ids_.try_emplace(&section, fmt::format("section-{}", ids_.size() + 1)).first->second;
  }

  std::string write(const std::vector<Section>& sections) {
    std::string html;
    ++level_;
    for (const Section& section : sections) {
      std::string body;
      for (const Block& block : section.blocks) {
        body += std::visit([&](const auto& held) { return this->write(held); }, block);
      }
      html += body.empty() ? ""
                           : fill("section", {{"id", id_of(section)},
                                              {"level", std::to_string(level_)},
                                              {"has_heading", !section.heading.empty()},
                                              {"heading", section.heading},
                                              {"body", body}});
    }
    --level_;
    return html;
  }

  std::string write(const Fold& fold) {
    return fill(
        "fold",
        {{"summary", fold.summary}, {"is_open", fold.is_open}, {"body", write(fold.sections)}});
  }

  static std::string write(const Text& text) {
    return fill("text", {{"kind", std::string(text_classes[index_of(text.kind)])},
                         {"words", text.words},
                         {"address", false}});
  }

  static std::string write(const Link& link) {
    return fill("text",
                {{"kind", "plain"}, {"words", link.words}, {"address", address_of(link.path)}});
  }

  static std::string write(const Table& table) {
    Fields fields{{"caption", table.caption},
                  {"has_caption", !table.caption.empty()},
                  {"is_heat_map", !table.shades.empty()},
                  {"heading", false},
                  {"notes", list_of(table.notes)}};
    mustache::list rows;
    std::size_t next_shade = 0;
    for (const Table::Row& row : table.rows) {
      const bool is_heading = table.has_heading && &row == table.rows.data();
      const Fields cells{{"cells", cells_of(table, row, is_heading, next_shade)}};
      if (is_heading) {
        fields["heading"] = cells;
      } else {
        rows.emplace_back(cells);
      }
    }
    fields["rows"] = rows;
    return rows.empty() ? "" : fill("table", fields);
  }

  std::string write(const Chart& chart) {
    has_charts_ = true;
    return fill("chart",
                {{"caption", chart.caption},
                 {"json", text_of(json_of(chart))},
                 {"numbers", chart.numbers ? mustache::data(write(*chart.numbers)) : false}});
  }

  static std::string write(const Maps& maps) {
    return fill("maps", {{"json", text_of(json_of(maps))}});
  }

  static std::string write(const Viewer& viewer) {
    mustache::list showings;
    for (const Showing& showing : viewer.showings) {
      showings.emplace_back(Fields{{"name", showing.name},
                                   {"note", showing.note},
                                   {"command", showing.command},
                                   {"recording", showing.recording}});
    }
    return fill("viewer", {{"showings", showings}, {"has_choice", showings.size() > 1}});
  }

  int level_ = 1;  ///< Of the headings.
  bool has_charts_ = false;
  std::map<const Section*, std::string> ids_;
};

}  // namespace

std::string html_of(const Page& page) { return Writer().write(page); }

}  // namespace page
}  // namespace evenfield
