#include "cli/interrupt.hpp"

#include <csignal>

namespace evenfield::cli {
namespace {

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets it");

void note_interrupt(int /*signal*/) { interrupted = true; }

}  // namespace

const std::atomic<bool>& catch_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
#ifdef SIGHUP
  // Under nohup a lost terminal must not stop the run.
  if (std::signal(SIGHUP, note_interrupt) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);
  }
#endif
  return interrupted;
}

void settle_failed_writes() {
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace evenfield::cli
