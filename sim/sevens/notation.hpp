// Cards as people write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/sevens/view.hpp"

namespace playout::sevens {

/// `AS`, `7H`, `10C`.
std::string to_string(Card card);
/// The same, or `pass`.
std::string to_string(Move move);
/// In sort order, between spaces.
std::string to_string(CardSet cards);

/// `wins`, `cards` or `pips`.
std::string to_string(Objective objective);

/// A value and a suit in either order and any case: `7H`, `h7`, `7♥`, `10c`, `Tc`, `AS`, `1S`,
/// `D13`. The rules say where an ace belongs. Throws InputError.
Card parse_card(std::string_view text, Rules rules = {});

/// The same, or `pass`, `p` or `-` for a pass.
Move parse_move(std::string_view text, Rules rules = {});

/// Cards between spaces or commas, none of them twice. A run such as `5H-9H` or `5-9H` goes upward,
/// so an ace at its end follows the king. Throws InputError.
CardSet parse_cards(std::string_view text, Rules rules = {});

/// Cards and passes in order, between spaces or commas. Throws InputError.
std::vector<Move> parse_moves(std::string_view text, Rules rules = {});
/// `7H pass 8H`.
std::string to_string(std::span<const Move> moves);

/// A whole deck as hands between slashes, in playing order from any of them. Throws InputError.
std::vector<CardSet> parse_deal(std::string_view text, Rules rules = {});
std::string to_string(std::span<const CardSet> deal);

}  // namespace playout::sevens
