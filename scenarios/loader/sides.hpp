#pragma once

// The parameters that every scenario has for its sides.

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "scenarios/loader/composition.hpp"
#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

/// Which file each side has, of forces or of agents.
struct Assignment {
  BySeat<Reference> by_seat;
  std::array<std::optional<Reference>, max_seats> by_order;
  std::array<std::optional<Reference>, max_seats> by_role;
};

/// Declares `KIND`, `SEAT.KIND`, `ROLE.KIND` and `ORDER.KIND`, where the kind is force or agent.
Assignment declare_assignment(Vocabulary& vocabulary, FileKind kind, const Reference& usual,
                              std::size_t seat_count);

/// Declares `starts`, `SEAT.edge`, `role.NAME`, `SEAT.CHOICE` and `SIDE.head_start.TALLY`, and
/// applies them.
void apply_side_settings(Vocabulary& vocabulary, Scenario& scenario);

Lineup load_lineup(Sources& sources, Vocabulary& vocabulary, std::string_view system,
                   std::size_t seat_count);

/// The file's stem where that is free, and otherwise something longer.
std::string distinct_name(const Source& source, const Names& taken);

/// Reads each force or agent file once, and gives different files different names.
template <class Part>
class Shelf {
 public:
  using Reader = std::function<Part(const Node& root, const std::string& name)>;

  Shelf(Sources& sources, FileKind kind, Reader reader)
      : sources_(sources), kind_(kind), reader_(std::move(reader)) {}

  std::shared_ptr<const Part> get(const Reference& reference) {
    const Composed file = compose(sources_, reference, kind_);
    std::shared_ptr<const Part>& part = parts_[file.source.identity];
    if (!part) {
      names_.push_back(distinct_name(file.source, names_));
      part = std::make_shared<const Part>(reader_(file.root, names_.back()));
    }
    return part;
  }

 private:
  Sources& sources_;
  FileKind kind_;
  Reader reader_;
  std::map<std::string, std::shared_ptr<const Part>> parts_;
  Names names_;
};

}  // namespace evenfield::loader
