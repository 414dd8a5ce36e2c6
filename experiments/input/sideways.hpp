#pragma once

#include <span>

#include "experiments/input/format.hpp"
#include "experiments/input/layout.hpp"

namespace playout::input {

/// Throws InputError if some of the first `lines` start with the headings of different counts, each
/// before a number. If they `may_list_cards`, `tablet` is a hand, and only `tablets` a heading.
void check_not_sideways(std::span<const Line> lines, char separator, const Format& format,
                        bool may_list_cards);

}  // namespace playout::input
