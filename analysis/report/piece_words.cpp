#include "analysis/report/piece_words.hpp"
#include "sim/core/spread.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace evenfield {
namespace {

constexpr std::array<std::string_view, 4> cause_phrases{"in melee", "to shooting", "to an ability",
                                                        "to a scenario rule"};
/// A platoon or a detachment also fights at short range, and loses men to mines and bad ground.
constexpr std::array<std::string_view, 4> spread_cause_phrases{"at close quarters", "to shooting",
                                                               "to an ability", "to a hazard"};

}  // namespace

std::string whereabouts(const Piece& piece, const Board& board) {
  switch (piece.status) {
    case Status::Waiting:
      return "not on the table";
    case Status::Destroyed:
      return "destroyed";
    case Status::LeftTable:
      return "has left the table";
    case Status::SetAside:
      return "takes no part";
    case Status::Linked:
      return "with " + label(board[piece.host]);
    case Status::OnTable:
      break;
  }
  if (piece.building != FeatureId::None) {
    return fmt::format("inside the {}", board[piece.building].name);
  }
  std::string text = fmt::format("at ({:.1f}, {:.1f})", piece.at.x, piece.at.y);
  for (const FeatureId id : board.feature_ids()) {
    const Feature& feature = board[id];
    const auto hides_it = [&](const Feature& other) {
      return other.is_layer && &other > &feature && other.shape.contains(piece.at);
    };
    if (!piece.is_spread() && feature.is_layer && std::ranges::any_of(board.terrain(), hides_it)) {
      continue;
    }
    const int members = piece.is_spread() ? members_standing_in(board, piece, id)
                                          : members_inside(piece, feature.shape);
    if (piece.is_spread() ? members == piece.strength : wholly_inside(piece, feature.shape)) {
      text += fmt::format(", wholly in {}", feature.name);
    } else if (const std::string part = fmt::format(", partly in {}", feature.name);
               members > 0 && !(feature.is_fringe && text.ends_with(part))) {
      text += part;
    }
  }
  return text;
}

std::string burdens(const Piece& piece) {
  const std::string load = piece.loot > 0 ? fmt::format(", carrying {}", piece.loot) : "";
  return load + (piece.prone && piece.on_table() ? ", down" : "");
}

std::string words_for(const Event& event, const Board& board) {
  if (!board.has(event.piece)) {
    return "";
  }
  const Piece& piece = board[event.piece];
  const auto& phrases = piece.is_spread() ? spread_cause_phrases : cause_phrases;
  switch (event.kind) {
    case EventKind::Loss:
      return piece.full_strength > 1
                 ? fmt::format("{} loses {} {}, leaving {}", label(piece), event.amount,
                               phrases[index_of(event.cause)], piece.strength)
                 : "";
    case EventKind::Destroyed:
      return label(piece) + " is destroyed";
    case EventKind::MeleeLost:
      return label(piece) + (piece.is_spread() ? " has lost the fight" : " has lost the melee");
    case EventKind::Wounded:
      return piece.wounds_left > 0 ? fmt::format("{} is wounded, and can take {} more",
                                                 label(piece), piece.wounds_left)
                                   : "";
    case EventKind::Routed:
      return fmt::format("{} routs", letter_of(event.actor));
    case EventKind::LeftTable:
      return label(piece) + " leaves the table";
    default:
      return "";
  }
}

}  // namespace evenfield
