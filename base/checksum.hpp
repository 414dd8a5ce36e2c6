#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/cancellation.hpp"

namespace playout {

/// CRC-64. To cover several pieces, pass the checksum so far as `previous`.
std::uint64_t checksum(std::string_view bytes, std::uint64_t previous = 0);

/// The checksum of a file, or 0 if the file is missing or unreadable. It is empty for input that
/// can be read only once: a pipe, or `-` for standard input.
std::optional<std::uint64_t> file_checksum(const std::string& path,
                                           const Cancellation& cancellation);

}  // namespace playout
