// The first rank's part.

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <thread>

#include "analysis/cluster/link.hpp"
#include "analysis/cluster/messages.hpp"
#include "analysis/saved/checkpoint.hpp"

namespace evenfield::cluster {
namespace {

/// About a fifth of a second's play, against which a message costs little.
constexpr Count games_for_a_thread = 400;
/// With more, the first rank has enough to do in counting.
constexpr int most_ranks_where_all_play = 8;
constexpr std::chrono::microseconds between_looks_for_a_reply{200};

Count give(int rank, Order order) {
  static Count orders_given = 0;
  order.serial = ++orders_given;
  send(rank, message_of(order));
  return order.serial;
}

/// Passes over replies that nobody wants any more. Nothing if it is interrupted.
std::optional<Reply> await(int rank, Count serial, const std::atomic<bool>* interrupt) {
  while (interrupt == nullptr || !*interrupt) {
    has_sent_all();
    if (std::optional<std::string> message = try_receive(rank)) {
      if (Reply reply = reply_in(std::move(*message)); reply.serial == serial) {
        return reply;
      }
    } else {
      std::this_thread::sleep_for(between_looks_for_a_reply);
    }
  }
  return std::nullopt;
}

/// Gives every other rank the order. Returns their replies, or too few if it is interrupted.
std::vector<Reply> ask_all(const Order& order, const std::atomic<bool>* interrupt) {
  std::vector<Count> serials;
  for (int rank = 1; rank < rank_count(); ++rank) {
    serials.push_back(give(rank, order));
  }
  std::vector<Reply> replies;
  int rank = 0;
  for (const Count serial : serials) {
    if (std::optional<Reply> reply = await(++rank, serial, interrupt)) {
      if (!reply->error.empty()) {
        throw InputError(fmt::format("on rank {}: {}", rank, reply->error));
      }
      replies.push_back(std::move(*reply));
    }
  }
  return replies;
}

class Dealer {
 public:
  Dealer(Matches matches, const Schedule& schedule, const Batch& batch, const GameSink& sink)
      : matches_(matches), schedule_(schedule), batch_(batch), sink_(sink) {}

  void play(const std::vector<Origin>& origins) {
    const Order loading{.kind = Order::Kind::Load,
                        .engine = std::string(engine_id()),
                        .folder = std::filesystem::current_path().string(),
                        .origins = origins,
                        .threads = batch_.threads,
                        .takes_courses = batch_.takes_courses};
    if (rank_count() <= most_ranks_where_all_play) {
      deal(0, threads_for(batch_.threads));
    }
    int rank = 0;
    for (const Reply& reply : ask_all(loading, batch_.interrupt)) {
      deal(++rank, reply.threads);
    }
    while (!parcels_.empty() && is_wanted_ && (batch_.interrupt == nullptr || !*batch_.interrupt)) {
      const Parcel parcel = parcels_.front();
      parcels_.pop_front();
      // Its next is dealt first, so that it need not wait while this one is counted.
      deal(parcel.rank, parcel.threads);
      collect(parcel);
    }
  }

 private:
  /// Places in the schedule that follow one another.
  struct Parcel {
    int rank = 0;
    int threads = 0;
    Count first = 0;
    Count games = 0;
    Count serial = 0;
  };

  void deal(int rank, int threads) {
    const Count even_share = batch_.games / static_cast<Count>(rank_count()) + 1;
    const Count games = std::min(
        {games_for_a_thread * static_cast<Count>(threads), even_share, batch_.games - dealt_});
    if (games == 0) {
      return;
    }
    Parcel& parcel = parcels_.emplace_back(Parcel{rank, threads, dealt_, games});
    dealt_ += games;
    if (rank > 0) {
      Order order{.kind = Order::Kind::Play};
      for (Count place = parcel.first; place < dealt_; ++place) {
        order.fixtures.push_back(schedule_(place));
      }
      parcel.serial = give(rank, std::move(order));
    }
  }

  void collect(const Parcel& parcel) {
    Count place = parcel.first;
    if (parcel.rank > 0) {
      const Reply reply = await(parcel.rank, parcel.serial, batch_.interrupt).value_or(Reply{});
      for (const GameRecord& record : reply.records) {
        is_wanted_ = is_wanted_ && sink_(place++, record);
      }
    }
    // A game that failed elsewhere fails here too, with its own error.
    Batch rest = batch_;
    rest.games = is_wanted_ ? parcel.first + parcel.games - place : 0;
    if (rest.games > 0) {
      play_schedule(
          matches_, [&](Count later) { return schedule_(place + later); }, rest,
          [&](Count later, const GameRecord& record) {
            has_sent_all();
            is_wanted_ = sink_(place + later, record);
            return is_wanted_;
          });
    }
  }

  Matches matches_;
  const Schedule& schedule_;
  const Batch& batch_;
  const GameSink& sink_;
  std::deque<Parcel> parcels_;  ///< Dealt and not yet counted, in order.
  Count dealt_ = 0;
  bool is_wanted_ = true;
};

}  // namespace

SchedulePlayer player_for(std::vector<Origin> origins) {
  if (rank_count() == 1) {
    return play_schedule;
  }
  return [origins = std::move(origins)](Matches matches, const Schedule& schedule,
                                        const Batch& batch, const GameSink& sink) {
    Dealer(matches, schedule, batch, sink).play(origins);
  };
}

bool dismiss_ranks(const std::atomic<bool>& interrupt) {
  return std::ssize(ask_all({.kind = Order::Kind::Leave}, &interrupt)) == rank_count() - 1;
}

}  // namespace evenfield::cluster
