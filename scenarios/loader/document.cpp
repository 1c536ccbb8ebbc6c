// The only file that sees toml++, which is slow to compile.

#include "scenarios/loader/document.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "scenarios/loader/encoding.hpp"
#include "scenarios/loader/loader.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {
namespace {

constexpr int deepest_nesting = 16;
/// toml++ recurses once for each part of a dotted key, so a line must not be endless.
constexpr std::size_t longest_line = 4000;

struct Hint {
  std::string_view sign;
  std::string_view advice;
};

constexpr std::string_view curly_advice = "this line has curly quotes; type straight ones (\")";
/// What word processors and habits put in a line that TOML then refuses.
constexpr std::array<Hint, 9> line_hints{{
    {"```", "this line is Markdown, not part of the file; delete it"},
    {"\u201C", curly_advice},
    {"\u201D", curly_advice},
    {"\u2018", curly_advice},
    {"\u2019", curly_advice},
    {"\u00A0", "this line has a non-breaking space; type an ordinary one"},
    {"\u2212", "this line has a typeset minus sign; type a hyphen (-)"},
    {"\u2013", "this line has a dash; for a minus sign, type a hyphen (-)"},
    {"\\", "write a path with / in place of \\"},
}};

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return lines;
}

bool has_decimal_comma(std::string_view value) {
  const std::size_t comma = value.find_first_not_of("-0123456789");
  return comma != 0 && comma != std::string_view::npos && value[comma] == ',';
}

std::string_view advice_on(std::string_view line, std::string_view complaint) {
  if (complaint.find("utf-8") != std::string_view::npos) {
    return "save the file as UTF-8";
  }
  for (const Hint& hint : line_hints) {
    if (line.find(hint.sign) != std::string_view::npos) {
      return hint.advice;
    }
  }
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos || complaint.find("redefine") != std::string_view::npos) {
    return {};
  }
  const std::string_view value = trimmed(line.substr(equals + 1, line.find('#') - equals - 1));
  if (has_decimal_comma(value)) {
    return "write a decimal with a point, as in 1.5";
  }
  if (value.find_first_of("\"'[{") == std::string_view::npos) {
    return "a value is a number, true, false, or a word or formula in \"quotes\"";
  }
  return {};
}

Place place_of(const toml::source_region& region, const std::string& file) {
  return {file, std::max(static_cast<int>(region.begin.line), 1),
          std::max(static_cast<int>(region.begin.column), 1)};
}

void convert_value(const toml::node& from, Node& node) {
  if (const auto* truth = from.as_boolean()) {
    node.kind = Node::Kind::Truth;
    node.truth = truth->get();
  } else if (const auto* text = from.as_string()) {
    node.kind = Node::Kind::Text;
    node.text = text->get();
  } else if (const auto* whole = from.as_integer()) {
    node.kind = Node::Kind::Number;
    node.number = static_cast<double>(whole->get());
  } else if (const auto* decimal = from.as_floating_point()) {
    node.kind = Node::Kind::Number;
    node.number = decimal->get();
  } else {
    fail(node.place, in_quotes(node.key) + " is a date or a time; put it in quotes");
  }
  if (!std::isfinite(node.number)) {
    fail(node.place, in_quotes(node.key) + " must be a finite number");
  }
}

Node convert(const toml::node& from, std::string_view key, const Place& key_place, int depth) {
  const std::string& file = key_place.file;
  Node node{
      .place = place_of(from.source(), file), .key = std::string(key), .key_place = key_place};
  if (depth > deepest_nesting) {
    fail(key_place, fmt::format("tables and lists nest more than {} deep", deepest_nesting));
  }
  if (const toml::table* table = from.as_table()) {
    for (const auto& [name, value] : *table) {
      node.items.push_back(convert(value, name.str(), place_of(name.source(), file), depth + 1));
    }
    std::ranges::sort(node.items, {}, [](const Node& entry) {
      return std::pair(entry.key_place.line, entry.key_place.column);
    });
  } else if (const toml::array* list = from.as_array()) {
    node.kind = Node::Kind::List;
    for (const toml::node& item : *list) {
      node.items.push_back(convert(item, key, key_place, depth + 1));
    }
  } else {
    convert_value(from, node);
  }
  return node;
}

}  // namespace

std::string Place::text() const {
  return line == 0 ? file : fmt::format("{}:{}:{}", file, line, column);
}

void fail(const Place& place, std::string_view cause) {
  throw InputError(place.file.empty() ? std::string(cause)
                                      : fmt::format("{}: {}", place.text(), cause));
}

const Node* Node::find(std::string_view wanted) const {
  const auto found = std::ranges::find(items, wanted, &Node::key);
  return kind != Kind::Table || found == items.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view wanted) {
  return const_cast<Node*>(std::as_const(*this).find(wanted));
}

std::string Node::text_at(std::string_view wanted) const {
  const Node* entry = find(wanted);
  return entry == nullptr ? "" : text_of(*entry);
}

std::string Node::description() const {
  switch (kind) {
    case Kind::Truth:
      return to_text(truth);
    case Kind::Number:
      return "the number " + to_text(number);
    case Kind::Text:
      return in_quotes(text);
    case Kind::List:
      return fmt::format("a list of {}", items.size());
    default:
      return "a table";
  }
}

void fail_kind(const Node& node, std::string_view wanted) {
  fail(node.place,
       fmt::format("{} must be {}, not {}", in_quotes(node.key), wanted, node.description()));
}

const std::string& text_of(const Node& node) {
  if (node.kind != Node::Kind::Text) {
    fail_kind(node, "text in quotes");
  }
  return node.text;
}

std::vector<const Node*> items_of(const Node& node) {
  if (node.kind != Node::Kind::List) {
    return {&node};
  }
  std::vector<const Node*> items;
  items.reserve(node.items.size());
  for (const Node& item : node.items) {
    items.push_back(&item);
  }
  return items;
}

Node parse_document(std::string_view text, const std::string& file) {
  const Place start{file, 1, 1};
  const std::string plain = plain_text_of(text, start);
  const std::vector<std::string_view> lines = lines_of(plain);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (lines[line].size() > longest_line) {
      fail({file, static_cast<int>(line) + 1, 1},
           fmt::format("the line is longer than {} characters", longest_line));
    }
  }
  try {
    return convert(toml::parse(plain), "", start, 0);
  } catch (const toml::parse_error& error) {
    const Place place = place_of(error.source(), file);
    const std::size_t line = std::min(static_cast<std::size_t>(place.line), lines.size()) - 1;
    const std::string_view advice = advice_on(lines[line], error.description());
    fail(place, fmt::format("{}{}{}", error.description(), advice.empty() ? "" : "; ", advice));
  }
}

}  // namespace evenfield::loader
