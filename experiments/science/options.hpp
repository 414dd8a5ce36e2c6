// What the two science studies share: the expansions' options, and their columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/table/table.hpp"
#include "solvers/science/hand.hpp"

namespace playout {

/// Cards as one text or as a list. The study joins the pieces and parses them together.
inline OptionType science_cards_type() {
  return pieces_type(
      text_type("CARDS", [](std::string_view text) { return std::string(trim(text)); }));
}

/// Adds the expansions' options to a study's `own`. They have no defaults, so that the study can
/// tell which of them were given.
inline std::vector<Option> with_expansion_options(std::vector<Option> own) {
  own.push_back({"set_bonus",
                 "points for a set of all three symbols: 7 if not given, 10 with Aristotle",
                 count_type(0, science::kMostCards)});
  own.push_back({"masks", "the number of masks; each copies a different green card of a neighbour",
                 count_type(0, science::kMostMasks)});
  own.push_back({.name = "neighbors",
                 .help = "both neighbours' green cards, such as tablet,gear,gear, or none",
                 .type = science_cards_type(),
                 .aliases = {"neighbours"}});
  own.push_back({"majority",
                 "the number of majority cards; each adds one to the most numerous symbol",
                 count_type(0, science::kMostCards)});
  own.push_back({"swaps", "how many symbols may be changed into another: 1 with Aganice",
                 count_type(0, science::kMostSwaps)});
  return own;
}

/// `hand` with the expansions' options applied. It does not check that masks have neighbours.
inline science::Hand with_expansions(science::Hand hand, const Settings& settings) {
  hand.set_bonus = settings.integer_or("set_bonus", hand.set_bonus);
  hand.masks += settings.integer_or("masks", 0);
  if (settings.has("neighbors"))
    hand.neighbors = settings.read("neighbors", science::parse_symbols);
  hand.majority += settings.integer_or("majority", 0);
  hand.swaps = settings.integer_or("swaps", 0);
  return hand;
}

inline void check_masks_have_neighbors(const science::Hand& hand, const Settings& settings) {
  if (hand.masks == 0 || settings.has("neighbors")) return;
  throw InputError(
      "a mask copies a neighbour's green card; list the neighbours' cards, as in "
      "--neighbors tablet,gear or --neighbors none");
}

/// Adds a column for each of the expansions' options. The exception is `swaps`, whose column
/// appears only when that option is given.
inline std::vector<Column> with_expansion_columns(std::vector<Column> own) {
  for (const char* name : {"set_bonus", "masks", "neighbors", "majority"}) {
    own.push_back(option_column(name, Look::kHidden));
  }
  return own;
}

inline Row with_expansion_cells(Row own, const science::Hand& hand) {
  own.insert(own.end(), {hand.set_bonus, hand.masks, to_string(hand.neighbors), hand.majority});
  return own;
}

}  // namespace playout
