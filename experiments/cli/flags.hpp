#pragma once

#include <string>
#include <vector>

#include "experiments/config/option.hpp"
#include "experiments/config/request.hpp"

namespace playout {

/// An entry for each of the `options` that the words name, with its values still unchecked text.
/// Throws InputError for any other word; a flag is never guessed from its first letters.
std::vector<Entry> parse_flags(const std::vector<std::string>& words,
                               const std::vector<Option>& options);

}  // namespace playout
