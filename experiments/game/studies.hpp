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

/// Writes a commented game to start from, in the language of the path's ending. Throws InputError
/// if there is a file at that path.
void write_new_game(const std::string& path);

}  // namespace playout
