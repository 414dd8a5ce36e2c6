// The options that every study of a user's game has, and the names of its strategies.
#pragma once

#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/game/rulebook.hpp"

namespace playout {

std::vector<Option> user_game_options();
GameSetup setup_from(const Settings& settings);

/// This reader accepts any word as the name of a strategy, because the real names are known only
/// once the game is loaded.
const NameReader& user_game_names();

}  // namespace playout
