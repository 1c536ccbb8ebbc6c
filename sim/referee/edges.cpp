#include "sim/referee/edges.hpp"
#include "sim/core/spread.hpp"

#include <algorithm>

namespace evenfield {

Length gap_to_edge(const Board& board, Point at, Edge edge) {
  const Point inwards = inwards_from(edge);
  return dot(at - (inwards.x + inwards.y > 0 ? board.table().low : board.table().high), inwards);
}

Length gap_to_edge(const Board& board, const Piece& piece, Edge edge) {
  if (piece.is_spread() && piece.on_table()) [[unlikely]] {
    return nearest_base(board, piece, piece.members,
                        [&](Point at) { return gap_to_edge(board, at, edge); });
  }
  return gap_to_edge(board, piece.at, edge) - piece.radius;
}

Edge edge_meant(Border border, const Field& field, Seat side, const Piece& piece) {
  if (border < Border::Own) {
    return field.edge_called(static_cast<Edge>(border));
  }
  if (border == Border::Any || side == Seat::None) {
    return std::ranges::min({Edge::South, Edge::West, Edge::North, Edge::East}, {},
                            [&](Edge edge) { return gap_to_edge(field.board, piece, edge); });
  }
  const Edge own = field.seats[side].edge;
  return border == Border::Own ? whole_edge_of(own) : opposite_of(own);
}

bool is_near_border(Border border, const Field& field, const Piece& piece, Length range) {
  const Edge edge = edge_meant(border, field, piece.seat, piece);
  const Length of_its_circle = gap_to_edge(field.board, piece.at, edge) - piece.radius;
  if (of_its_circle > range || !piece.is_spread() || of_its_circle + 2 * piece.radius <= range) {
    return of_its_circle <= range;
  }
  return piece.members.any_of([&](MemberId member) {
    return gap_to_edge(field.board, field.board.member(piece, member).at, edge) -
               piece.base_radius <=
           range;
  });
}

}  // namespace evenfield
