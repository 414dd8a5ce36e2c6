#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace playout {

inline constexpr std::size_t kMostConfigBytes = 1 << 20;
inline constexpr int kMostNesting = 16;

/// Reads a TOML file as UTF-8 with \n line ends, however it was saved. `what` names it in messages:
/// "a config" or "a policy".
std::string read_config_text(const std::string& path, std::string_view what);

/// Refuses brackets or dotted keys that nest too deeply. The TOML parser recurses, so call this
/// before parsing.
void check_nesting(std::string_view toml, const std::string& source);

}  // namespace playout
