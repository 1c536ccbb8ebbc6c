#pragma once

#include <atomic>

namespace evenfield::cli {

/// From now on Ctrl-C and its like set this flag, and do not end the program.
const std::atomic<bool>& catch_interrupts();

/// A closed pipe will end the program quietly, and a file that may grow no more will be an error.
void settle_failed_writes();

}  // namespace evenfield::cli
