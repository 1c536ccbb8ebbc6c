// Plays a little of everything, so that the compiler can see what play spends its time on. It is
// seeded and has one thread, so that a build is the same every time.

#include "scenarios/loader/loader.hpp"

namespace evenfield {
namespace {

/// Saga's games are the shortest, and would otherwise count for least.
std::uint64_t games_of(const Variant& variant) {
  if (!variant.stages.empty()) {
    return 8;
  }
  return variant.system == "saga" ? 100 : 30;
}

void rehearse(const std::string& scenario) {
  const Variant variant = load_variant(scenario, {});
  for (std::uint64_t game = 0; game < games_of(variant); ++game) {
    CourseTaker for_a_report;
    static_cast<void>(variant.match->play({.game = game}, game % 2 == 0 ? nullptr : &for_a_report));
  }
}

}  // namespace
}  // namespace evenfield

int main() {
  for (const evenfield::BuiltIn& built_in : evenfield::built_ins()) {
    if (built_in.kind == evenfield::BuiltIn::Kind::Scenario) {
      evenfield::rehearse(built_in.name);
    }
  }
}
