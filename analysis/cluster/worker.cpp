// The part of every rank but the first.

#include <filesystem>
#include <thread>

#include "analysis/cluster/link.hpp"
#include "analysis/cluster/messages.hpp"
#include "analysis/saved/checkpoint.hpp"

namespace evenfield::cluster {
namespace {

constexpr std::chrono::microseconds between_looks_for_an_order{200};

class Worker {
 public:
  Reply obey(const Order& order) {
    Reply reply{.serial = order.serial};
    try {
      if (order.kind == Order::Kind::Load) {
        load(order);
        reply.threads = threads_for(order.threads);
      } else if (order.kind == Order::Kind::Play) {
        play(order.fixtures, reply.records);
      }
    } catch (const std::exception& error) {
      reply.error = error.what();
    }
    return reply;
  }

 private:
  void load(const Order& order) {
    if (order.engine != engine_id()) {
      throw InputError("its program is not the same as the first rank's");
    }
    std::error_code absent;  // Built-in scenarios need no folder.
    std::filesystem::current_path(order.folder, absent);
    batch_ = {.threads = order.threads, .takes_courses = order.takes_courses};
    loaded_.assign(order.origins.size(), nullptr);
    for_each_in_parallel(loaded_.size(), order.threads, [&](std::size_t position) {
      const Origin& origin = order.origins[position];
      const Variant variant = load_variant(origin.scenario, origin.settings);
      if (origin.hash.value_or(variant.hash) != variant.hash) {
        throw InputError(origin.scenario +
                         ", or a file that it reads, is not as on the first rank");
      }
      loaded_[position] = variant.match;
    });
  }

  void play(const std::vector<Fixture>& fixtures, std::vector<GameRecord>& records) {
    std::vector<const Match*> matches(loaded_.size());
    std::ranges::transform(loaded_, matches.begin(), [](const auto& match) { return match.get(); });
    batch_.games = fixtures.size();
    play_schedule(
        matches, [&](Count place) { return fixtures[place]; }, batch_,
        [&](Count /*place*/, const GameRecord& record) {
          records.push_back(record);
          return true;
        });
  }

  std::vector<std::shared_ptr<const Match>> loaded_;
  Batch batch_;
};

}  // namespace

void serve() {
  Worker worker;
  for (bool is_dismissed = false; !is_dismissed;) {
    if (std::optional<std::string> message = try_receive(0)) {
      const Order order = order_in(std::move(*message));
      is_dismissed = order.kind == Order::Kind::Leave;
      send(0, message_of(worker.obey(order)));
      while (!has_sent_all()) {
        std::this_thread::yield();
      }
    } else {
      std::this_thread::sleep_for(between_looks_for_an_order);
    }
  }
}

}  // namespace evenfield::cluster
