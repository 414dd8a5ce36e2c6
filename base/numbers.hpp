// Numbers as people write them in flags and configs. The parsers throw InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace playout {

/// A whole number written like 1000000, 1_000_000, 1e6, 2.5e6 or 1M (also k, G or B, and T). It is
/// read digit by digit, so nothing is ever rounded.
std::uint64_t parse_count(std::string_view text, std::uint64_t least = 0,
                          std::uint64_t most = UINT64_MAX);

/// A finite decimal number, or a percentage such as 95%.
double parse_number(std::string_view text);
/// Like parse_number(), but returns nothing for any other text.
std::optional<double> read_number(std::string_view text);

}  // namespace playout
