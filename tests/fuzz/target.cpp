// The entry points of a libFuzzer program, for the reader that EVENFIELD_FUZZED names.

#include <algorithm>
#include <array>
#include <cstdint>

#include "scenarios/loader/loader.hpp"
#include "sim/core/dice.hpp"
#include "tests/fuzz/readers.hpp"

namespace {

constexpr std::array<std::string_view, 12> awkward_numbers{
    "0", "1", "2", "-1", "0.001", "7", "33", "64", "129", "999", "1e9", "1e308"};

/// Changing bytes seldom leaves valid TOML. These changes mostly do.
void change_a_number_or_a_line(std::string& text, evenfield::Dice& dice) {
  const auto somewhere = [&] {
    return static_cast<std::size_t>(dice.below(static_cast<int>(text.size()) + 1));
  };
  const std::size_t place = somewhere();
  if (const std::size_t start = text.find_first_of("0123456789", place);
      start != std::string::npos && dice.below(3) > 0) {
    text.replace(start, text.find_first_not_of("0123456789.", start) - start,
                 awkward_numbers[static_cast<std::size_t>(dice.below(awkward_numbers.size()))]);
    return;
  }
  const std::size_t start = text.rfind('\n', place) + 1;
  const std::string line = text.substr(start, text.find('\n', start) + 1 - start);
  if (dice.coin()) {
    text.erase(start, line.size());
  } else {
    text.insert(text.rfind('\n', somewhere()) + 1, line);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses the names.

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  evenfield::Dice dice(seed);
  if (dice.below(3) == 0) {
    return LLVMFuzzerMutate(data, size, most);
  }
  std::string text(data, data + size);
  change_a_number_or_a_line(text, dice);
  text.resize(std::min(text.size(), most));
  std::ranges::copy(text, data);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    evenfield::fuzz::EVENFIELD_FUZZED({data, data + size});
  } catch (const evenfield::InputError&) {
    // A refusal with a message is what bad input should get.
  }
  return 0;
}

// NOLINTEND(readability-identifier-naming)
