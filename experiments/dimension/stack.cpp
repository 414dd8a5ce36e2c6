#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <string_view>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/dimension/explanation.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::Board;
using dimension::kPlaceCount;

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

/// Where a place lies, in sphere widths from the tray's centre, with y running down.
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

/// Place 11 overlaps places 8 and 9, so a drawing has either place 11 or those two.
bool is_drawn(int place, bool opposite_is_filled) {
  if (!opposite_is_filled) return place != dimension::kOppositePlace;
  return !dimension::has_place(dimension::kOverlappedByOpposite, place);
}

bool is_drawn(const Board& board, int place) {
  return is_drawn(place, board.at(dimension::kOppositePlace).has_value());
}

/// How a drawing in text is laid out. Its measures are in columns.
struct TextLayout {
  std::string_view heading;
  /// The distance between spheres that are side by side.
  int spacing;
  int sphere_width;
  /// For each level, where a sphere in its centre starts.
  std::array<int, 3> centres;
};

std::string draw_in_text(const Board& board, const TextLayout& layout, const auto& draw_sphere) {
  std::array<std::map<int, int>, 3> places_by_column;
  for (int place = 0; place < kPlaceCount; ++place) {
    const Spot spot = kSpots[place];
    const auto column = static_cast<int>(std::lround(layout.spacing * spot.x));
    if (!is_drawn(board, place)) continue;
    places_by_column[std::lround(spot.y) + 1][layout.centres[spot.level] + column] = place;
  }
  std::string drawing = fmt::format("{}\n", layout.heading);
  for (const std::map<int, int>& row : places_by_column) {
    int written = 0;
    for (const auto& [column, place] : row) {
      const std::optional<dimension::Colour> colour = board.at(place);
      drawing += std::string(column - written, ' ');
      drawing += colour ? draw_sphere(*colour) : fmt::format("{:^{}}", '.', layout.sphere_width);
      written = column + layout.sphere_width;
    }
    drawing.erase(drawing.find_last_not_of(' ') + 1);
    drawing += '\n';
  }
  return drawing;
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

std::string draw_with_letters(const Board& board) {
  constexpr TextLayout kLayout{"    bottom       middle    top", 4, 3, {6, 18, 28}};
  return draw_in_text(board, kLayout,
                      [](dimension::Colour colour) { return fmt::format("({})", letter(colour)); });
}

std::string draw_with_names(const Board& board, bool in_colour) {
  constexpr TextLayout kLayout{
      "             bottom                      middle             top", 10, 8, {12, 40, 58}};
  return draw_in_text(board, kLayout, [&](dimension::Colour colour) {
    if (!in_colour) return fmt::format("{:^8}", fmt::format("({})", name(colour)));
    return fmt::format("\x1b[{}m{:^8}\x1b[0m", kPaints[colour].terminal, name(colour));
  });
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

std::string tray_json() {
  std::vector<std::string> places;
  for (const Spot& spot : kSpots) {
    const auto place = static_cast<int>(places.size());
    places.push_back(fmt::format(R"({{"level": {}, "x": {}, "y": {}, "is_drawn": [{}, {}]}})",
                                 spot.level, spot.x, spot.y, is_drawn(place, false),
                                 is_drawn(place, true)));
  }
  return fmt::format(R"({{"levels": ["{}", "{}", "{}"], "opposite_place": {}, "places": [{}]}})",
                     kLevels[0], kLevels[1], kLevels[2], dimension::kOppositePlace,
                     join(places, ", "));
}

}  // namespace playout
