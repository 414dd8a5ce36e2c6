// Reads TOML configs. Bad input throws an InputError that names the file and the line.
#pragma once

#include <string>
#include <string_view>

#include "experiments/config/request.hpp"

namespace playout {

/// The newest config format that this program reads, and the one that run.toml is written in. A
/// config that names none is format 1.
inline constexpr int kConfigFormat = 1;

/// In run.toml, this key lists the options that the user gave with their default values.
inline constexpr std::string_view kGivenKey = "given";

Request read_config(const std::string& path);

/// The `key=value` after `--set`. The value needs no quotes; `[3, 4]` is a list.
Entry parse_override(std::string_view assignment);

}  // namespace playout
