// How a Dimension round is shown. explanation.cpp has the sentences, and stack.cpp has the
// drawings. A drawing shows the three levels side by side, as seen from above.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solvers/dimension/score.hpp"

namespace playout {

/// For example, `score=11 flag=true`.
std::string score_line(dimension::Score score);

/// Each card as met or missed, and how the score follows.
std::string explain_cards(const dimension::Board& board, const dimension::Deal& deal,
                          dimension::Rules rules);

/// The two counts of boards, and any cards that can't be met together.
std::string explain_deal(const dimension::Deal& deal, dimension::Rules rules,
                         std::uint64_t best_boards, std::uint64_t perfect_boards);

std::string compare_with_best(dimension::Score score, const dimension::Deal& deal,
                              dimension::Rules rules);

/// Breaks each line of those texts that is over 80 columns, after a sentence or a card's comma.
std::string fit_to_terminal(std::string_view text);

std::string draw_with_letters(const dimension::Board& board);
std::string draw_with_names(const dimension::Board& board, bool in_colour);

/// A whole SVG document, with the score and each card as met or missed.
std::string stack_svg(const dimension::Board& board, const dimension::Deal& deal,
                      dimension::Rules rules);

/// Where each place is drawn, as JSON, so that the report can draw stacks in the same way.
std::string tray_json();

}  // namespace playout
