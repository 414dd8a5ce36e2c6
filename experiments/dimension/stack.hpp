// A Dimension stack seen from above, its three levels side by side.
#pragma once

#include <string>

#include "solvers/dimension/board.hpp"

namespace playout {

std::string draw_stack(const dimension::Board& board, bool in_colour);

/// A whole SVG document, with the score and each card as met or missed.
std::string stack_svg(const dimension::Board& board, const dimension::Deal& deal,
                      dimension::Rules rules);

/// The geometry of both drawings, for the report's own.
std::string tray_json();

}  // namespace playout
