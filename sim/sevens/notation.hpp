// Cards as people write them.
#pragma once

#include <string>
#include <string_view>

#include "sim/sevens/rules.hpp"

namespace playout::sevens {

/// `AS`, `7H`, `10C`.
std::string to_string(Card card);
/// In sort order, between spaces.
std::string to_string(CardSet cards);

/// A value and a suit in either order and any case: `7H`, `h7`, `7♥`, `10c`, `Tc`, `AS`, `1S`,
/// `D13`. The rules say where an ace belongs. Throws InputError.
Card parse_card(std::string_view text, Rules rules = {});

}  // namespace playout::sevens
