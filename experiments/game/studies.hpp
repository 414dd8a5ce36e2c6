// The commands for a game that a user writes.
#pragma once

#include <string>

#include "experiments/compare/game.hpp"
#include "experiments/play/match.hpp"

namespace playout {

GameKind user_game_kind();
StudyKind game_replay();
StudyKind game_check();

MatchKind game_play();

/// Writes a small example game with comments. The path's extension chooses the language. Throws
/// InputError if the file already exists.
void write_new_game(const std::string& path);

}  // namespace playout
