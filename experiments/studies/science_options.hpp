// What the two science studies share: the expansions' options, and their columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/output/table.hpp"
#include "solvers/science/hand.hpp"

namespace playout {

/// Cards as one text or as a list, left for the science parser to read whole.
Type science_cards_type();

/// `own`, and then the expansions' options. Those have no fallback, so that a study can tell which
/// of them were given.
std::vector<Option> with_expansion_options(std::vector<Option> own);

science::Symbols symbols_option(const Settings& settings, std::string_view key);

/// `hand` with the expansions' options applied. The neighbours are not checked for.
science::Hand with_expansions(science::Hand hand, const Settings& settings);

/// Refuses masks that are given nothing to copy from.
void check_masks_have_neighbors(const science::Hand& hand, const Settings& settings);

/// `own`, and then a column for each of the expansions' options.
std::vector<Column> with_expansion_columns(std::vector<Column> own);
Row with_expansion_cells(Row own, const science::Hand& hand);

}  // namespace playout
