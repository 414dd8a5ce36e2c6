// Several values typed as one text, as in `--players 2,3,4`, `2..8` or `[1,500]`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/config/option.hpp"

namespace playout {

/// Over all the studies of a run.
inline constexpr std::size_t kMostGridPoints = 10'000;

/// The items of `[a, b]`, or nothing if the text is not in square brackets.
std::optional<std::vector<std::string>> items_in_brackets(std::string_view text);

/// Whether the commas of a text could be part of one number, as in 1,500 or 0,95.
bool could_be_one_number(std::string_view text, OptionType::Syntax syntax);

/// The whole numbers of a text with two dots, such as `2..5`. Throws InputError, also if they and
/// the option's `earlier_values` are too many for a grid.
std::vector<std::string> numbers_in_range(std::string_view text, std::size_t earlier_values);

}  // namespace playout
