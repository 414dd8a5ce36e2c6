#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/line_reader.hpp"

namespace playout {

/// False if `file` is UTF-8 text and `encoding` names no other encoding. Throws InputError, ending
/// in `way_out`, for a known format that is not plain text, such as a workbook.
bool needs_conversion(const ReadBytes& file, std::string_view encoding, std::string_view way_out);

/// Reads a small file or a pipe as UTF-8, with no byte-order mark and with \n after every line.
/// Throws InputError, starting with `path`. `what` names the kind of file, such as "a config".
std::string read_text_file(const std::string& path, std::size_t most_bytes, std::string_view what);

}  // namespace playout
