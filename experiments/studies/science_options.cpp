#include "experiments/studies/science_options.hpp"

#include "base/text.hpp"

namespace playout {

Type science_cards_type() {
  Type type = text_type("CARDS", [](std::string_view text) { return std::string(trim(text)); });
  type.split = [](std::string_view text) { return std::vector{std::string(text)}; };
  return type;
}

std::vector<Option> with_expansion_options(std::vector<Option> own) {
  own.push_back({.name = "set_bonus",
                 .help = "points for a set of all three symbols: 7 if not given, 10 with Aristotle",
                 .type = count_type(0, science::kMostCards)});
  own.push_back({.name = "masks",
                 .help = "masks, each copying a different one of the neighbours' green cards",
                 .type = count_type(0, science::kMostMasks)});
  own.push_back({.name = "neighbors",
                 .help = "both neighbours' green cards, such as tablet,gear,gear, or none",
                 .type = science_cards_type(),
                 .aliases = {"neighbours"}});
  own.push_back({.name = "majority",
                 .help = "cards that add one to the most numerous symbol, after jokers and masks",
                 .type = count_type(0, science::kMostCards)});
  return own;
}

science::Symbols symbols_option(const Settings& settings, std::string_view key) {
  try {
    return science::parse_symbols(join(settings.list(key), ","));
  } catch (const InputError& error) {
    settings.refuse(key, error.what());
  }
}

science::Hand with_expansions(science::Hand hand, const Settings& settings) {
  if (settings.has("set_bonus")) hand.set_bonus = settings.integer("set_bonus");
  if (settings.has("masks")) hand.masks += settings.integer("masks");
  if (settings.has("neighbors")) hand.neighbors = symbols_option(settings, "neighbors");
  if (settings.has("majority")) hand.majority += settings.integer("majority");
  return hand;
}

void check_masks_have_neighbors(const science::Hand& hand, const Settings& settings) {
  if (hand.masks == 0 || settings.has("neighbors")) return;
  throw InputError(
      "a mask copies a neighbour's green card; give those as neighbors, such as "
      "--neighbors tablet,gear or --neighbors none");
}

std::vector<Column> with_expansion_columns(std::vector<Column> own) {
  for (const char* name : {"set_bonus", "masks", "neighbors", "majority"}) {
    own.emplace_back(name, Look::kHidden);
  }
  return own;
}

Row with_expansion_cells(Row own, const science::Hand& hand) {
  own.insert(own.end(), {hand.set_bonus, hand.masks, to_string(hand.neighbors), hand.majority});
  return own;
}

}  // namespace playout
