#include "scenarios/loader/composition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scenarios/loader/sheet/force_sheet.hpp"
#include "scenarios/loader/wording.hpp"

namespace evenfield::loader {
namespace {

constexpr int newest_format = 1;
constexpr std::size_t deepest_inclusion = 8;

void erase_keys(Node& table, const Names& keys) {
  std::erase_if(table.items, [&](const Node& entry) { return contains(keys, entry.key); });
}

/// Keys of which a table takes only one, so that giving another replaces the inherited one.
Names rivals_of(std::string_view key) {
  static const std::vector<Names> groups{{"circle", "rectangle", "polygon", "path"},
                                         {"beyond_centre", "within_edge", "zone"},
                                         {"boxes", "grid", "spiral"},
                                         {"set", "add", "times", "at_least", "at_most", "forbid"},
                                         {"radius", "size"},
                                         {"vp", "outcome"},
                                         {"lowest", "highest"}};
  for (Names group : groups) {
    if (std::erase(group, key) > 0) {
      return group;
    }
  }
  return {};
}

/// Tables merge key by key; any other value replaces the one below it.
void overlay(Node& below, const Node& above) {
  if (below.kind != Node::Kind::Table || above.kind != Node::Kind::Table) {
    below = above;
    return;
  }
  below.place = above.place;
  if (above.key != "parameters" && above.key != "set") {
    for (const Node& entry : above.items) {
      erase_keys(below, rivals_of(entry.key));
    }
  }
  for (const Node& entry : above.items) {
    if (Node* inherited = below.find(entry.key)) {
      overlay(*inherited, entry);
    } else {
      below.items.push_back(entry);
    }
  }
}

bool is_block_list(const Node& node) {
  return node.kind == Node::Kind::List && !node.items.empty() &&
         node.items.front().kind == Node::Kind::Table;
}

Names block_names(const Node& list) {
  Names names;
  for (const Node& block : list.items) {
    names.push_back(block.text_at("name"));
  }
  return names;
}

void place_block(Node& list, Node block) {
  const std::string name = block.text_at("name");
  if (const auto inherited = position_in(block_names(list), name); inherited && !name.empty()) {
    overlay(list.items[*inherited], block);
    if (block.find("before") == nullptr) {
      return;
    }
    block = list.items[*inherited];
    list.items.erase(list.items.begin() + static_cast<std::ptrdiff_t>(*inherited));
  }
  std::size_t position = list.items.size();
  if (const Node* before = block.find("before")) {
    const std::optional<std::size_t> next = position_in(block_names(list), text_of(*before));
    if (!next) {
      fail(before->place, unknown("earlier " + list.key, before->text, block_names(list)));
    }
    position = *next;
    erase_keys(block, {"before"});
  }
  list.items.insert(list.items.begin() + static_cast<std::ptrdiff_t>(position), std::move(block));
}

void overlay_blocks(Node& below, const Node& above) {
  const Names inherited = block_names(below);
  Names seen;
  for (Node block : above.items) {
    const std::string name = block.text_at("name");
    if (!name.empty() && contains(seen, name)) {
      fail(block.find("name")->place,
           fmt::format("another [[{}]] is already called {}", above.key, in_quotes(name)));
    }
    seen.push_back(name);
    if (!contains(inherited, name) && block.kind == Node::Kind::Table) {
      block.text = nearest_name(name, inherited).value_or(block.text);
    }
    place_block(below, std::move(block));
  }
}

void overlay_file(Node& below, const Node& above) {
  below.place = above.place;
  for (const Node& entry : above.items) {
    if (below.find(entry.key) == nullptr) {
      below.items.push_back(entry);
      below.items.back().items.clear();
    }
    Node& inherited = *below.find(entry.key);
    const bool both_lists = inherited.kind == Node::Kind::List && entry.kind == Node::Kind::List;
    if (both_lists && is_block_list(entry)) {
      overlay_blocks(inherited, entry);
    } else if (both_lists && (entry.key == "caveats" || entry.key == "piece_tags")) {
      inherited.items.insert(inherited.items.end(), entry.items.begin(), entry.items.end());
    } else if (entry.kind == Node::Kind::Table && inherited.items.empty()) {
      inherited = entry;
    } else if (is_block_list(inherited)) {
      fail(entry.key_place, fmt::format("write each {0} under a heading [[{0}]]", entry.key));
    } else {
      overlay(inherited, entry);
    }
  }
}

/// A weight that an agent states for itself holds in every system, whatever it inherits.
void drop_overruled_weights(Node& inherited, const Node& own) {
  if (Node* systems = inherited.find("system")) {
    for (Node& weights : systems->items) {
      std::erase_if(weights.items,
                    [&](const Node& weight) { return own.find(weight.key) != nullptr; });
    }
  }
}

/// A misspelt `extends` would otherwise surface as something missing, far from the slip.
void reject_misspelt_links(const Node& root) {
  const Names links{"format", "extends", "include"};
  for (const Node& entry : root.items) {
    if (!contains(links, entry.key) && nearest_name(entry.key, links)) {
      fail(entry.key_place, unknown("key", entry.key, links));
    }
  }
}

std::optional<FileKind> apparent_kind(const Node& root) {
  const auto has = [&](std::string_view key) { return root.find(key) != nullptr; };
  if (const std::optional<FileKind> kind = declared_kind(root)) {
    return kind;
  }
  if (has("unit") || has("model")) {
    return FileKind::Force;
  }
  const auto has_weight = [&](const StyleWeight& weight) {
    return has(weight.key) && !is_block_list(*root.find(weight.key));
  };
  if (has("blind") || std::ranges::any_of(style_weights, has_weight)) {
    return FileKind::Agent;
  }
  return std::nullopt;
}

std::string with_article(FileKind kind) {
  return fmt::format("{} {}", kind == FileKind::Agent ? "an" : "a", noun_for(kind));
}

class Composer {
 public:
  explicit Composer(Sources& sources) : sources_(sources) {}

  Composed read(const Reference& reference, std::optional<FileKind> expected) {
    Composed file{.source = sources_.open(reference, expected)};
    enter(file.source, reference);
    if (is_sheet(file.source)) {
      read_sheet(file, reference, expected);
      return file;
    }
    Node own = parse_document(file.source.text, file.source.label);
    if (const Node* job = own.find("job")) {
      fail(job->key_place, "a file of jobs is for `evenfield batch`");
    }
    reject_misspelt_links(own);
    require_format(own);
    std::optional<FileKind> kind = apparent_kind(own);
    if (kind && expected && kind != expected) {
      fail(reference.place, fmt::format("{} is {}, not {}", in_quotes(reference.text),
                                        with_article(*kind), with_article(*expected)));
    }
    kind = kind ? kind : expected;
    if (const Node* extends = own.find("extends")) {
      Composed parent = read({text_of(*extends), extends->place}, kind);
      kind = parent.kind;
      file.root = std::move(parent.root);
      erase_keys(file.root, {"title", "description"});
      drop_overruled_weights(file.root, own);
    }
    if (const Node* includes = own.find("include")) {
      for (const Node* include : items_of(*includes)) {
        add_included(file.root, {text_of(*include), include->place});
      }
    }
    erase_keys(own, {"format", "kind", "extends", "include"});
    overlay_file(file.root, own);
    file.kind = kind.value_or(FileKind::Scenario);
    open_.pop_back();
    return file;
  }

 private:
  void read_sheet(Composed& file, const Reference& reference, std::optional<FileKind> expected) {
    file.kind = FileKind::Force;
    if (expected.value_or(file.kind) != file.kind) {
      fail(reference.place, fmt::format("{} is a spreadsheet, which can be a force but not {}",
                                        in_quotes(reference.text), with_article(*expected)));
    }
    const Grid grid = read_grid(file.source);
    file.root = read(faction_of(grid), file.kind).root;
    erase_keys(file.root, {"title", "description"});
    replace_units(file.root, grid);
    open_.pop_back();
  }

  void enter(const Source& source, const Reference& reference) {
    if (contains(open_, source.identity)) {
      fail(reference.place,
           in_quotes(reference.text) + " extends or includes itself, directly or through others");
    }
    if (open_.size() == deepest_inclusion) {
      fail(reference.place,
           fmt::format("files extend or include each other more than {} deep", deepest_inclusion));
    }
    open_.push_back(source.identity);
  }

  /// A second inclusion is skipped, as it would undo the changes made since the first.
  void add_included(Node& root, const Reference& reference) {
    const std::string identity = sources_.open(reference, FileKind::RuleSet).identity;
    if (contains(included_, identity)) {
      return;
    }
    Composed rules = read(reference, FileKind::RuleSet);
    included_.push_back(identity);
    erase_keys(rules.root, {"title", "description"});
    overlay_file(root, rules.root);
  }

  Sources& sources_;
  Names open_;
  Names included_;
};

}  // namespace

void require_format(const Node& root) {
  const Node* format = root.find("format");
  if (format == nullptr) {
    fail(root.place, fmt::format("the file must begin with the line: format = {}", newest_format));
  }
  if (format->kind == Node::Kind::Number && format->number > newest_format) {
    fail(format->place, fmt::format("the file is in format {}, but this program reads only format "
                                    "{}; it needs a newer Evenfield",
                                    format->number, newest_format));
  }
  if (format->kind != Node::Kind::Number || format->number != newest_format) {
    fail_kind(*format, fmt::format("the number {}", newest_format));
  }
}

Composed compose(Sources& sources, const Reference& reference, std::optional<FileKind> expected) {
  return Composer(sources).read(reference, expected);
}

}  // namespace evenfield::loader
