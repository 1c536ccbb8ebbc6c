#pragma once

// What the first rank and the others say to each other. Every order gets one reply.

#include <string>
#include <vector>

#include "analysis/cluster/cluster.hpp"

namespace evenfield::cluster {

struct Order {
  enum class Kind : std::uint8_t { Load, Play, Leave };

  Kind kind = Kind::Leave;
  Count serial = 0;

  // To load.
  std::string engine;
  std::string folder;
  std::vector<Origin> origins;
  int threads = 0;
  bool takes_courses = false;

  std::vector<Fixture> fixtures;  ///< To play.
};

struct Reply {
  Count serial = 0;
  std::string error;
  int threads = 0;
  std::vector<GameRecord> records;  ///< They stop short of a game that fails.
};

std::string message_of(const Order& order);
std::string message_of(const Reply& reply);
Order order_in(std::string message);
Reply reply_in(std::string message);

}  // namespace evenfield::cluster
