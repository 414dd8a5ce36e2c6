#include "experiments/output/dimension_stack.hpp"

#include <array>
#include <numbers>
#include <string_view>

#include <fmt/core.h>

#include "experiments/output/dimension_explanation.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::Board;
using dimension::kPlaceCount;

/// `a` to `l` stand for places 0 to 11, each three columns wide.
constexpr std::string_view kHeading = "    bottom       middle    top\n";
constexpr std::array<std::string_view, 3> kRows{
    "    b c       h",
    "  g a d   j i     k",
    "    f e       l",
};

struct Paint {
  std::string_view terminal;
  std::string_view fill;
  std::string_view ink;
};
constexpr std::array<Paint, 5> kPaints{{
    {"97;48;5;236", "#26262b", "#fff"},
    {"30;48;5;255", "#fafafa", "#000"},
    {"97;48;5;26", "#1f63c6", "#fff"},
    {"97;48;5;28", "#1e8040", "#fff"},
    {"30;48;5;208", "#f58a1f", "#000"},
}};

/// In sphere widths from the tray's centre.
struct Spot {
  int level;
  double x;
  double y;
};
constexpr std::array<Spot, kPlaceCount> kSpots{{
    {0, 0, 0},
    {0, -0.5, -0.866},
    {0, 0.5, -0.866},
    {0, 1, 0},
    {0, 0.5, 0.866},
    {0, -0.5, 0.866},
    {0, -1, 0},
    {1, 0, -std::numbers::inv_sqrt3},
    {1, 0.5, 0.289},
    {1, -0.5, 0.289},
    {2, 0, 0},
    {1, 0, std::numbers::inv_sqrt3},
}};
constexpr std::array<std::string_view, 3> kLevels{"bottom", "middle", "top"};

/// Place 11 overlaps 8 and 9, so only one or the other is drawn.
bool is_drawn(const Board& board, int place) {
  if (!board.at(dimension::kOppositePlace)) return place != dimension::kOppositePlace;
  return !dimension::has_place(dimension::kRivalsOfOpposite, place);
}

std::string draw_place(const Board& board, int place, bool in_colour) {
  const auto colour = board.at(place);
  if (!colour) return is_drawn(board, place) ? " . " : "   ";
  if (!in_colour) return fmt::format("({})", letter(*colour));
  return fmt::format("\x1b[{}m {} \x1b[0m", kPaints[*colour].terminal, letter(*colour));
}

/// The level's spheres, over a faint outline of the levels beneath.
std::string svg_level(const Board& board, int level) {
  constexpr double kWidth = 56;
  const double centre = 110 + 200 * level;
  std::string svg = fmt::format(R"(<text x="{}" y="240" text-anchor="middle">{}</text>)"
                                "\n",
                                centre, kLevels[level]);
  for (int place = 0; place < kPlaceCount; ++place) {
    const Spot spot = kSpots[place];
    const auto colour = board.at(place);
    if (spot.level > level || !is_drawn(board, place) || (spot.level < level && !colour)) continue;
    const double x = centre + kWidth * spot.x;
    const double y = 135 + kWidth * spot.y;
    svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="27" )", x, y);
    if (spot.level < level) {
      svg += R"(fill="#f1f1f1" stroke="#ddd"/>)";
    } else if (!colour) {
      svg += R"(fill="none" stroke="#999" stroke-dasharray="4 4"/>)";
    } else {
      svg += fmt::format(R"(fill="{}" stroke="#444"/><text x="{:.1f}" y="{:.1f}" fill="{}" )"
                         R"(font-size="20" text-anchor="middle">{}</text>)",
                         kPaints[*colour].fill, x, y + 7, kPaints[*colour].ink, letter(*colour));
    }
    svg += '\n';
  }
  return svg;
}

}  // namespace

std::string draw_stack(const Board& board, bool in_colour) {
  std::string drawing(kHeading);
  for (const std::string_view row : kRows) {
    for (const char c : row) drawing += c == ' ' ? " " : draw_place(board, c - 'a', in_colour);
    drawing.erase(drawing.find_last_not_of(' ') + 1);
    drawing += '\n';
  }
  return drawing;
}

std::string stack_svg(const Board& board, const dimension::Deal& deal, dimension::Rules rules) {
  constexpr int kLineHeight = 22;
  std::string body;
  for (int level = 0; level < std::ssize(kLevels); ++level) body += svg_level(board, level);
  int y = 256;
  // No card's text holds < or &, so none needs escaping.
  for (const dimension::Card card : deal) {
    const bool is_met = meets(board, card, deal, rules);
    body +=
        fmt::format(R"(<text y="{}" font-size="13"><tspan x="20" fill="{}">{}</tspan>)"
                    R"(<tspan x="76" font-weight="bold">{}</tspan><tspan x="120">{}</tspan></text>)"
                    "\n",
                    y += kLineHeight, is_met ? "#1e8040" : "#c0281c", is_met ? "met" : "missed",
                    to_string(card), in_words(card, rules, partner_is_dealt(card, deal)));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{0}" viewBox="0 0 640 {0}" font-family="sans-serif" font-size="15">
<title>{1} {2}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="20" y="30" font-weight="bold">{1} {2} ({3} rules)</text>
{4}</svg>
)",
      y + kLineHeight, to_string(board), score_line(score(board, deal, rules)), name(rules), body);
}

}  // namespace playout
