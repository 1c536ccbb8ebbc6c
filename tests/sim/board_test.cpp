// Geometry, shapes, formations, links, sight and routes.

#include "sim/core/board.hpp"

#include "sim/core/dice.hpp"
#include "sim/core/passage.hpp"
#include "sim/core/sight.hpp"
#include "tests/sim/seats.hpp"
#include "tests/support/catch.hpp"

namespace evenfield {
namespace {

constexpr Point table_size{48, 36};
constexpr Point north{0, 1};

PieceId put(Board& board, Point at, int members = 1, Seat seat = red) {
  const PieceId id = board.add({.base_radius = 0.5F, .seat = seat, .strength = members});
  board.place(id, at, north);
  return id;
}

Feature wall(Box box) { return {.shape = Shape::rectangle(box), .going = Going::Impassable}; }

int seeing(const Board& board, PieceId from, PieceId to, Length range = 48) {
  return Sight(board, from, board[from], to).members_seeing(range);
}

}  // namespace

TEST_CASE("directions agree with sine and cosine") {
  for (int step = -24; step <= 24; ++step) {
    const double angle = 2 * std::numbers::pi * step / 24;
    CHECK(direction(step / 24.0).x == Approx(std::cos(angle)).margin(1e-6));
    CHECK(direction(step / 24.0).y == Approx(std::sin(angle)).margin(1e-6));
  }
  CHECK(rotated({2, 1}, north) == Point{-1, 2});
  CHECK(heading({3, 3}, {3, 3}, {1, 0}) == Point{1, 0});
}

TEST_CASE("a segment knows its nearest point and what crosses it") {
  const Segment segment{{0, 0}, {10, 0}};
  CHECK(segment.nearest_to({5, 3}) == Point{5, 0});
  CHECK(segment.distance_squared_to({13, 4}) == 25);
  CHECK(Segment{{1, 1}, {1, 1}}.nearest_to({5, 5}) == Point{1, 1});
  CHECK(segment.crosses({{5, -1}, {5, 1}}));
  CHECK_FALSE(segment.crosses({{11, -1}, {11, 1}}));
}

TEST_CASE("shapes measure to their outline, negative inside") {
  const Shape circle = Shape::circle({10, 10}, 4);
  CHECK(circle.signed_distance({10, 11}) == -3);
  CHECK(circle.holds_disc({13, 10}, 1));
  CHECK_FALSE(circle.holds_disc({13.1F, 10}, 1));
  CHECK(circle.overlaps_disc({14.9F, 10}, 1));
  CHECK_FALSE(circle.overlaps_disc({15, 10}, 1));

  const std::array<Point, 6> corners{{{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}}};
  const Shape elbow = Shape::polygon(corners);
  CHECK(elbow.signed_distance({1, 8}) == Approx(-1));
  CHECK(elbow.signed_distance({7, 6}) == Approx(2));
  CHECK(elbow.overlaps_sweep({{7, 7}, {-3, 7}}, 0));
  CHECK(elbow.overlaps_sweep({{6, 5}, {12, 5}}, 1.5F));
  CHECK_FALSE(elbow.overlaps_sweep({{6, 5}, {12, 5}}, 0.5F));

  const std::array<Point, 3> spine{{{0, 0}, {10, 0}, {10, 10}}};
  const Shape road = Shape::path(spine, 2);
  CHECK(road.contains({10.9F, 5}));
  CHECK(road.signed_distance({5, 5}) == Approx(4));
}

TEST_CASE("an entry point is as deep inside as was asked") {
  for (const Shape& shape : {Shape::circle({10, 10}, 4), Shape::rectangle({{6, 6}, {14, 14}})}) {
    for (const Point from : {Point{10, 0}, Point{0, 1}, Point{20, 13}}) {
      CHECK(shape.signed_distance(shape.entry_point(from, 1.5F)) == Approx(-1.5).margin(0.01));
    }
  }
}

TEST_CASE("a formation's bases never overlap, fit its footprint, and shrink with losses") {
  for (int members = 1; members <= max_members; ++members) {
    CAPTURE(members);
    const Formation& formation = formation_of(members);
    float closest = 2;
    float furthest = 0;
    for (std::size_t one = 0; one < static_cast<std::size_t>(members); ++one) {
      furthest = std::max(furthest, distance({}, formation.places[one]));
      for (std::size_t other = 0; other < one; ++other) {
        closest = std::min(closest, distance(formation.places[one], formation.places[other]));
      }
    }
    CHECK(closest >= 2 - tolerance);
    CHECK(furthest + 1 <= formation.radius + tolerance);
    CHECK(formation.radius >= formation_of(members - 1).radius);
    CHECK(static_cast<float>(members) / square(formation.radius) > 0.45F);
  }
}

TEST_CASE("members count by their own places") {
  Board board(table_size, {});
  const PieceId seven = put(board, {10, 10}, 7);  // One in the middle, and a ring 1" out.
  const PieceId other = put(board, {10, 15}, 1, blue);
  CHECK(gap(board[seven], board[other]) == Approx(3));
  CHECK(members_within(board[seven], board[other], 2.9F) == 0);
  CHECK(members_within(board[seven], board[other], 3) == 1);
  CHECK(members_within(board[seven], board[other], 4) == 4);
  CHECK(members_within(board[seven], board[other], 5) == 7);
  CHECK(members_inside(board[seven], Shape::rectangle({{0, 10.2F}, {20, 20}})) == 3);
  CHECK(wholly_inside(board[seven], Shape::circle({10, 10}, 1.5F)));
  CHECK_FALSE(wholly_inside(board[seven], Shape::circle({10, 10.1F}, 1.5F)));
}

TEST_CASE("members keep their identity as others fall") {
  Board board(table_size, {});
  const PieceId id = put(board, {10, 10}, 4);
  board.remove_member(id, MemberId{1});
  CHECK(board.remove_members(id, 1) == 1);
  CHECK(board[id].members == IdSet<MemberId>{MemberId{0}, MemberId{2}});
  CHECK(board[id].radius == 1);
  CHECK(board.remove_members(id, 5) == 2);
  CHECK(board[id].status == Status::Destroyed);
}

TEST_CASE("the board reports overlaps, and pieces off the table or in impassable ground") {
  Board board(table_size, {wall({{20, 0}, {22, 36}})});
  put(board, {10, 10});
  const PieceId id = put(board, {11, 10});
  CHECK(board.broken_invariant().empty());
  board.place(id, GENERATE(Point{10.9F, 10}, Point{0.4F, 10}, Point{19.6F, 10}), north);
  CHECK_FALSE(board.broken_invariant().empty());
}

TEST_CASE("linked pieces share their host's fate") {
  Board board(table_size, {});
  const PieceId wagon = put(board, {10, 10});
  const PieceId rider = put(board, {12, 10});
  const PieceId token = board.add({.base_radius = 0.5F, .solid = false});
  board.link(token, Link::CarriedBy, rider);
  board.link(rider, Link::Rides, wagon);
  CHECK(board.broken_invariant().empty());
  board.place(wagon, {20, 20}, north);
  CHECK(board[token].at == Point{20, 20});

  SECTION("a destroyed host sets its guest down") {
    board.remove_members(wagon, 1);
    CHECK(board[rider].on_table());
    CHECK(board[rider].at == Point{20, 20});
    CHECK(board[token].host == rider);
  }
  SECTION("a host takes its guests off the table") {
    board.leave_table(wagon);
    CHECK(board[token].status == Status::LeftTable);
  }
}

TEST_CASE("sight goes into and out of high terrain, never through") {
  Board board(table_size, {{.shape = Shape::circle({24, 18}, 4), .high = true},
                           {.shape = Shape::circle({10, 18}, 4), .cover = Cover::Hard}});
  const PieceId viewer = put(board, {24, 10});
  const PieceId target = put(board, {24, 26}, 1, blue);
  CHECK(seeing(board, viewer, target) == 0);
  board.place(target, {24, 21}, north);
  CHECK(seeing(board, viewer, target) == 1);
  CHECK(seeing(board, target, viewer) == 1);

  board.place(viewer, {10, 10}, north);
  board.place(target, {10, 26}, north);
  CHECK(seeing(board, viewer, target, 15) == 1);
  CHECK(seeing(board, viewer, target, 14.9F) == 0);
}

TEST_CASE("solid pieces block sight member by member, and tokens do not") {
  Board board(table_size, {});
  const PieceId viewer = put(board, {10, 10}, 7);
  const PieceId target = put(board, {10, 30}, 1, blue);
  board.place(board.add({.base_radius = 3, .solid = false}), {10, 20}, north);
  CHECK(seeing(board, viewer, target) == 7);
  put(board, {10, 13});
  CHECK(seeing(board, viewer, target) == 3 + 1);
}

TEST_CASE("a route goes round impassable terrain, if the reach allows") {
  Board board(table_size, {wall({{0, 16}, {30, 20}})});
  const RouteMap map(board, 0.5F);
  const PieceId mover = put(board, {26, 13});
  const Point goal{26, 23};
  CHECK_FALSE(Passage(board, mover, {30}).is_clear({goal}));
  CHECK_FALSE(Passage(board, mover, {14}).find(goal, map));

  const std::optional<Route> route = Passage(board, mover, {30}).find(goal, map);
  REQUIRE(route);
  CHECK(Passage(board, mover, {30}).is_clear(*route));
  // A point would need 5 + 4 + 5.
  CHECK(length_of(board[mover].at, *route) == Approx(15.2).margin(0.5));
  CHECK(length_of(board[mover].at, cut_short(board[mover].at, *route, 7)) == Approx(7));
}

TEST_CASE("a formation narrows through a gap of one base, but cannot stop in it") {
  const Length width = GENERATE(0.9F, 1.1F);
  Board board(table_size,
              {wall({{0, 16}, {24 - width / 2, 20}}), wall({{24 + width / 2, 16}, {48, 20}})});
  const Passage passage(board, put(board, {24, 13}, 8), {12});
  CHECK(passage.find({24, 23}, RouteMap(board, 0.5F)).has_value() == (width > 1));
  CHECK_FALSE(passage.can_stand({24, 18}));
}

TEST_CASE("a route bends round pieces, and keeps its berth from enemies alone") {
  Board board(table_size, {});
  const PieceId mover = put(board, {10, 10});
  const Seat seat = GENERATE(red, blue);
  put(board, {10, 15}, 1, seat);
  const Passage passage(board, mover, {10.5F, 2, 2});
  CHECK_FALSE(passage.is_clear({{10, 20}}));
  CHECK(passage.find({10, 20}, {}).has_value() == (seat == red));
  CHECK(passage.can_stand({10, 13}) == (seat == red));
  CHECK(Passage(board, mover, {2.5F, 2, 0}).is_clear({{10, 12.5F}}) == (seat == red));
  CHECK(Passage(board, mover, {13, 2, 2}).find({10, 20}, {}));
}

TEST_CASE("every route found on a crowded table is clear and leaves the board sound") {
  Board board(table_size, {wall({{20, 10}, {24, 26}}),
                           {.shape = Shape::circle({34, 18}, 3), .going = Going::Impassable}});
  const RouteMap map(board, 0.5F);
  for (int file = 0; file < 8; ++file) {
    put(board, {3.0F + 6.0F * static_cast<float>(file), 6}, 1 + file, red);
    put(board, {3.0F + 6.0F * static_cast<float>(file), 30}, 12 - file, blue);
  }
  Dice dice(5);
  int bent = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    const auto mover = static_cast<PieceId>(dice.below(16));
    const Passage passage(board, mover, {14, 1, 1});
    const Point goal = board[mover].at + direction(dice.fraction()) * (12 * dice.fraction());
    if (const std::optional<Route> route = passage.find(goal, map)) {
      REQUIRE(passage.is_clear(*route));
      bent += route->size() > 1 ? 1 : 0;
      board.place(mover, goal, north);
      REQUIRE(board.broken_invariant().empty());
    }
  }
  CHECK(bent > 100);
}

TEST_CASE("the board finds the solid pieces near a place as they move, shrink and leave") {
  Dice dice(3);
  Board board({48, 36}, {});
  for (int count = 0; count < 21; ++count) {
    board.add({.base_radius = 0.5F, .solid = count % 7 != 0, .strength = 6});
  }
  int found = 0;
  for (int step = 0; step < 300; ++step) {
    const auto id = static_cast<PieceId>(dice.below(21));
    const Point place{48 * dice.fraction(), 36 * dice.fraction()};
    if (step % 4 == 0) {
      board.remove_members(id, 2);
    } else if (step % 9 == 0 && board[id].strength > 0) {
      board.leave_table(id);
    } else if (board[id].strength > 0) {
      board.place(id, place, {0, 1});
    }
    std::vector<PieceId> expected;
    for (const PieceId other : board.ids()) {
      if (board[other].blocks() && within({.at = place}, board[other], 10)) {
        expected.push_back(other);
      }
    }
    std::vector<PieceId> near;
    for (const PieceId other : board.near(place, 10)) {
      near.push_back(other);
    }
    REQUIRE(near == expected);
    found += static_cast<int>(near.size());
  }
  CHECK(found > 300);
}

TEST_CASE("a cache learns which pieces changed, or that it has fallen too far behind") {
  const IdSet<PieceId> everyone{PieceId{0}, PieceId{1}, PieceId{2}};
  ChangeLog log;
  log.note(PieceId{0});
  const std::uint32_t seen = log.revision();
  CHECK(log.since(seen, everyone).empty());
  log.note(PieceId{2});
  CHECK(log.since(seen, everyone) == IdSet<PieceId>{PieceId{2}});
  for (int change = 0; change < 1000; ++change) {
    log.note(PieceId{1});
  }
  CHECK(log.since(seen, everyone) == everyone);
}

}  // namespace evenfield
