#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace playout {

/// A whole small file, or pipe, as UTF-8 with no byte-order mark and with \n after every line.
/// Throws InputError, starting with `path`; its messages call the file `what`, such as "a config".
std::string read_text_file(const std::string& path, std::size_t most_bytes, std::string_view what);

}  // namespace playout
