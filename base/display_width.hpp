#pragma once

#include <cstddef>
#include <string_view>

namespace playout {

/// The columns that UTF-8 `text` takes on a terminal: two for an East Asian wide character, none
/// for a combining mark, and one for any other character or invalid sequence.
std::size_t display_width(std::string_view text);

}  // namespace playout
