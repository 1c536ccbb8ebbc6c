#pragma once

#include "scenarios/loader/blocks.hpp"
#include "scenarios/loader/sides.hpp"

// The parts of loading a scenario that every rule system's loader shares.

namespace evenfield::loader {

/// Fails unless the file is for that system.
void require_system(Fields& file, std::string_view system);
/// The file that `chosen` names, or else the system's built-in one.
Node compose_system_file(Sources& sources, const Node* chosen, std::string_view system);
Reference read_default_force(Fields& file);
/// Adds the lines of a file's `caveats` that are new.
void read_caveats(Fields& file, Names& caveats);

/// Reads all that gives names to a scenario's expressions. The forces come next, and add their
/// tags.
void read_declarations(Fields& file, int most_players, Scenario& scenario, Variant& variant);
/// Reads the rest of the blocks, and applies the settings for the sides.
void read_blocks(Fields& file, const SystemWords& words, std::vector<TerrainKind> kinds,
                 Scenario& scenario, Variant& variant);

/// One way in which a seat could take the field.
struct Entrant {
  Seat seat;
  std::size_t order;
  std::size_t role;
};
std::vector<Entrant> entrants(const Scenario& scenario);

template <class Force>
std::shared_ptr<const Force> force_of(Entrant entrant, const Assignment& forces,
                                      Shelf<Force>& shelf) {
  std::shared_ptr<const Force> force;
  // Each is read even where the next outranks it, so that a slip in it is reported.
  for (const std::optional<Reference>& named :
       {std::optional(forces.by_seat[entrant.seat]), forces.by_role[entrant.role],
        forces.by_order[entrant.order]}) {
    force = named ? shelf.get(*named) : force;
  }
  return force;
}

/// Forces deploy before the roll for the first turn, so its outcome must not be a choice.
/// `is_seated_first` is whether the system knows who follows whom before it musters the forces.
void require_foreseeable_order(const Assignment& forces, const Scenario& scenario,
                               bool is_seated_first);
/// A game keeps a record for each piece under each destroy objective, and under each trigger that
/// modifies it.
void require_room_for_records(Fields& file, const Scenario& scenario, std::size_t pieces);

}  // namespace evenfield::loader
