#pragma once

// The ground of one game: the scenario's own, under whatever the players have put on it.

#include "sim/core/footprints.hpp"
#include "sim/systems/flames/ground.hpp"

namespace evenfield::flames {

class Landscape {
 public:
  /// The ground must outlive every copy.
  void start_from(const Ground& ground);
  /// A circle or a box, which overlaps no other that has been added.
  void add(FeatureId id, const Shape& shape, GroundKind kind);

  [[nodiscard]] Point size() const { return fixed_->size(); }
  [[nodiscard]] FeatureId feature_at(Point place) const {
    const Ground::Square square = fixed_->square_at(place);
    for (const FeatureId id : in_column_[static_cast<unsigned>(square.column)] &
                                  in_row_[static_cast<unsigned>(square.row)]) {
      if (patches_[id].contains(place)) {
        return id;
      }
    }
    return fixed_->feature_in(square);
  }
  const GroundKind& operator[](FeatureId id) const { return kinds_[slot_of(id)]; }
  [[nodiscard]] const GroundKind& at(Point place) const { return (*this)[feature_at(place)]; }

  /// Calls `visit` with each stretch in turn, until it returns false.
  template <class Visit>
  void walk(Point from, Point way, Length length, Visit visit) const;

 private:
  struct Patch {
    Box bounds;
    Point centre;
    Length radius;  ///< Of the circle that it is, or that encloses it.
    bool is_round;

    [[nodiscard]] bool contains(Point place) const {
      return is_round ? distance_squared(place, centre) <= square(radius) : bounds.contains(place);
    }
  };
  using Patches = IdSet<FeatureId>;
  /// Rounding may give a table one square more than the most.
  using Bands = std::array<Patches, Ground::most_squares_along + 1>;

  /// Where a line crosses a patch, as distances from its start.
  struct Cut {
    Length from;
    Length to;
    FeatureId feature;
  };
  using Cuts = FixedList<Cut, max_features>;

  /// In order along the line.
  [[nodiscard]] Cuts cuts_along(Patches near, Point from, Point way, Length length) const;
  template <class Visit>
  [[gnu::noinline]] void walk_over_patches(Patches near, Point from, Point way, Length length,
                                           Visit visit) const;

  const Ground* fixed_ = nullptr;
  std::optional<FeatureId> everywhere_;  ///< Where the fixed ground is all alike.
  Patches added_;
  ById<FeatureId, Patch, max_features> patches_;
  Outlines outlines_;
  Bands in_column_;
  Bands in_row_;
  FixedList<GroundKind, max_features + 1> kinds_;
};

template <class Visit>
void Landscape::walk(Point from, Point way, Length length, Visit visit) const {
  if (added_.empty()) {
    fixed_->walk(from, way, length, visit);
    return;
  }
  const Patches near = outlines_.along({from, from + way * length}, 0, added_);
  if (near.empty() && everywhere_) {
    visit(Stretch{&(*this)[*everywhere_], 0, length, true});
  } else {
    walk_over_patches(near, from, way, length, visit);
  }
}

template <class Visit>
void Landscape::walk_over_patches(Patches near, Point from, Point way, Length length,
                                  Visit visit) const {
  Length done = 0;
  bool goes_on = true;

  const auto walk_fixed_to = [&](Length end) {
    if (everywhere_) {
      goes_on = visit(Stretch{&(*this)[*everywhere_], done, end, end == length});
      return;
    }
    fixed_->walk(from + way * done, way, end - done, [&](const Stretch& part) {
      goes_on = visit(
          Stretch{part.kind, done + part.from, done + part.to, part.is_last && end == length});
      return goes_on;
    });
  };
  for (const Cut& cut : cuts_along(near, from, way, length)) {
    if (cut.from > done) {
      walk_fixed_to(cut.from);
    }
    if (!goes_on || !visit(Stretch{&(*this)[cut.feature], cut.from, cut.to, cut.to == length}) ||
        cut.to == length) {
      return;
    }
    done = cut.to;
  }
  walk_fixed_to(length);
}

}  // namespace evenfield::flames
