#include "analysis/cluster/messages.hpp"

#include <set>

#include "analysis/saved/archive.hpp"

namespace evenfield {
namespace {

void transfer_name(ArchiveWriter& writer, std::string_view name) { writer(std::string(name)); }

/// A record does not own its names, so each that arrives is kept for good. There are few.
void transfer_name(ArchiveReader& reader, std::string_view& name) {
  static std::set<std::string> kept;
  std::string text;
  reader(text);
  name = *kept.insert(std::move(text)).first;
}

void transfer_seats(ArchiveWriter& writer, SeatSet seats) {
  std::uint64_t bits = 0;
  for (const Seat seat : seats) {
    bits |= std::uint64_t{1} << index_of(seat);
  }
  writer(bits);
}

void transfer_seats(ArchiveReader& reader, SeatSet& seats) {
  std::uint64_t bits = 0;
  reader(bits);
  seats = SeatSet::from_bits(bits);
}

template <class Archive>
void transfer_legacy(Archive& archive, Legacy& legacy) {
  std::uint64_t size = legacy.size();
  archive(size);
  while (legacy.size() < size) {
    legacy.push_back({});
  }
  for (Heirloom& heirloom : legacy) {
    archive(heirloom.seat, heirloom.face);
    transfer_name(archive, heirloom.bearer);
  }
}

}  // namespace

template <class Archive>
void serialize(Archive& archive, Mark& mark) {
  archive(mark.square, mark.seat, mark.members);
}

template <class Archive>
void serialize(Archive& archive, SeatRecord& seat) {
  archive(seat.order, seat.edge, seat.role, seat.team, seat.points, seat.tallies);
  transfer_name(archive, seat.force);
  transfer_name(archive, seat.agent);
}

template <class Archive>
void serialize(Archive& archive, GameRecord& game) {
  archive(game.rounds, game.ending, game.activations, game.seats, game.rule_counts, game.stages,
          game.stage);
  transfer_seats(archive, game.leaders);
  transfer_legacy(archive, game.legacy);
  Course& course = game.course;
  archive(course.stands, course.falls, course.leaders, course.tally_leaders, course.troops_left);
}

template <class Archive>
void serialize(Archive& archive, Setting& setting) {
  archive(setting.key, setting.value, setting.option, setting.contents);
}

template <class Archive>
void serialize(Archive& archive, Fixture& fixture) {
  archive(fixture.match, fixture.key.seed, fixture.key.game, fixture.key.stage);
}

namespace cluster {

template <class Archive>
void serialize(Archive& archive, Origin& origin) {
  archive(origin.scenario, origin.settings, origin.hash);
}

template <class Archive>
void serialize(Archive& archive, Order& order) {
  archive(order.kind, order.serial, order.engine, order.folder, order.origins, order.threads,
          order.takes_courses, order.fixtures);
}

template <class Archive>
void serialize(Archive& archive, Reply& reply) {
  archive(reply.serial, reply.error, reply.threads, reply.records);
}

std::string message_of(const Order& order) { return archived(order); }
std::string message_of(const Reply& reply) { return archived(reply); }

Order order_in(std::string message) {
  Order order;
  unarchive(std::move(message), order);
  return order;
}

Reply reply_in(std::string message) {
  Reply reply;
  unarchive(std::move(message), reply);
  return reply;
}

}  // namespace cluster
}  // namespace evenfield
