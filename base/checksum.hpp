#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/cancellation.hpp"

namespace playout {

/// CRC-64. Passing each result on as `previous` covers a sequence of pieces.
std::uint64_t checksum(std::string_view bytes, std::uint64_t previous = 0);

/// Of a file's bytes, or 0 if there is no such file to read. Empty for what can be read only once,
/// such as a pipe, or `-` for standard input.
std::optional<std::uint64_t> file_checksum(const std::string& path,
                                           const Cancellation& cancellation);

}  // namespace playout
