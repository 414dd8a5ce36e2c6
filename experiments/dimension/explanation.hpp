// A Dimension round in words.
#pragma once

#include <cstdint>
#include <string>

#include "solvers/dimension/score.hpp"

namespace playout {

/// `score=11 flag=true`.
std::string score_line(dimension::Score score);

/// Each card as met or missed, and the sum that gives the score.
std::string explain_cards(const dimension::Board& board, const dimension::Deal& deal,
                          dimension::Rules rules);

std::string explain_counts(std::uint64_t best_boards, std::uint64_t perfect_boards);

/// The cards that can't be met together; empty if a full stack meets them all.
std::string explain_conflicts(const dimension::Deal& deal, dimension::Rules rules);

std::string compare_with_best(dimension::Score score, const dimension::Deal& deal,
                              dimension::Rules rules);

}  // namespace playout
