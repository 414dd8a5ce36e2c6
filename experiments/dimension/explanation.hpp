// How a Dimension round is shown: explanation.cpp has the words, and stack.cpp the drawings, in
// which the three levels are seen from above, side by side.
#pragma once

#include <cstdint>
#include <string>

#include "solvers/dimension/score.hpp"

namespace playout {

/// `score=11 flag=true`.
std::string score_line(dimension::Score score);

/// Each card as met or missed, the sum that gives the score, the numbers of best and perfect
/// boards, and any cards that can't be met together.
std::string explain_board(const dimension::Board& board, const dimension::Deal& deal,
                          dimension::Rules rules, std::uint64_t best_boards,
                          std::uint64_t perfect_boards);

std::string compare_with_best(dimension::Score score, const dimension::Deal& deal,
                              dimension::Rules rules);

std::string draw_stack(const dimension::Board& board, bool in_colour);

/// A whole SVG document, with the score and each card as met or missed.
std::string stack_svg(const dimension::Board& board, const dimension::Deal& deal,
                      dimension::Rules rules);

/// The geometry of both drawings, from which the report draws its own.
std::string tray_json();

}  // namespace playout
