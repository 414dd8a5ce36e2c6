// The options that every study of a user's game has, and the names of its strategies.
#pragma once

#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/game/rulebook.hpp"

namespace playout {

std::vector<Option> user_game_options();
GameSetup setup_from(const Settings& settings);

/// It takes any word for a strategy of the game's own, since only the loaded game can tell.
const NameReader& user_game_names();

}  // namespace playout
