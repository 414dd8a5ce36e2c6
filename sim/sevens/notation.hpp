// Cards as people write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/sevens/view.hpp"

namespace playout::sevens {

/// `AS`, `7H`, `10C`.
std::string to_string(Card card);
/// In sort order, between spaces.
std::string to_string(CardSet cards);

/// `wins`, `cards` or `pips`.
std::string to_string(Objective objective);

/// A value and a suit in either order and any case: `7H`, `h7`, `7♥`, `10c`, `Tc`, `AS`, `1S`,
/// `D13`. The rules say where an ace belongs. Throws InputError.
Card parse_card(std::string_view text, Rules rules = {});

/// Cards between spaces or commas, none of them twice. Throws InputError.
CardSet parse_cards(std::string_view text, Rules rules = {});

/// Likewise, but in order, and with `pass`, `p` or `-` for a pass. Throws InputError.
std::vector<Move> parse_moves(std::string_view text, Rules rules = {});
/// `7H pass 8H`.
std::string to_string(std::span<const Move> moves);

/// A whole deck as hands between slashes, in playing order from any of them. Throws InputError.
std::vector<CardSet> parse_deal(std::string_view text, Rules rules = {});
std::string to_string(std::span<const CardSet> deal);

}  // namespace playout::sevens
