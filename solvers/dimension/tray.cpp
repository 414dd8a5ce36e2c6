#include "solvers/dimension/tray.hpp"

#include <bit>
#include <compare>
#include <utility>

namespace playout::dimension {
namespace {

constexpr std::array<Places, kPlaceCount> kNeighbours = [] {
  std::array<Places, kPlaceCount> neighbours{};
  const auto join = [&](int a, int b) {
    neighbours[a] |= places(b);
    neighbours[b] |= places(a);
  };
  for (int place = 1; place <= 6; ++place) {
    join(place, 0);
    join(place, place % 6 + 1);
  }
  join(7, 8);
  join(8, 9);
  join(9, 7);
  for (int place = 0; place < kPlaceCount; ++place) {
    for (int support = 0; support < place; ++support) {
      if (has_place(kSupports[place], support)) join(place, support);
    }
  }
  return neighbours;
}();

using Motion = std::array<int, kMostSpheres>;
constexpr Motion kRotation{0, 3, 4, 5, 6, 1, 2, 8, 9, 7, 10};
constexpr Motion kMirror{0, 2, 1, 6, 5, 4, 3, 7, 9, 8, 10};

Places moved(Places set, const Motion& motion) {
  Places image = 0;
  for (int place = 0; place < kMostSpheres; ++place) {
    if (has_place(set, place)) image |= places(motion[place]);
  }
  return image;
}

bool is_shape(Places filled, Rules rules) {
  if (!lies_within(beneath(filled), filled)) return false;
  return !has_place(filled, kOppositePlace) ||
         (rules == Rules::kPublished && (filled & kOverlappedByOpposite) == 0);
}

auto shapes_by_size(Rules rules) {
  std::array<std::vector<Places>, kMostSpheres + 1> all;
  for (Places filled = 0; filled < 1U << kPlaceCount; ++filled) {
    if (is_shape(filled, rules)) all[size_of(filled)].push_back(filled);
  }
  return all;
}

}  // namespace

constexpr std::array<detail::Surroundings, 1U << kPlaceCount> detail::kSurroundings = [] {
  std::array<Surroundings, 1U << kPlaceCount> table{};
  for (unsigned set = 1; set < table.size(); ++set) {
    const int place = std::countr_zero(set);
    const Surroundings rest = table[set & (set - 1)];
    table[set] = {.touching = static_cast<Places>(rest.touching | kNeighbours[place]),
                  .beneath = static_cast<Places>(rest.beneath | kSupports[place]),
                  .size = rest.size + 1};
  }
  return table;
}();

const std::vector<Places>& shapes(int spheres, Rules rules) {
  static const auto classic = shapes_by_size(Rules::kClassic);
  static const auto published = shapes_by_size(Rules::kPublished);
  return (rules == Rules::kClassic ? classic : published).at(spheres);
}

std::array<Places, 6> symmetric_images(Places set) {
  std::array<Places, 6> images{set, moved(set, kMirror)};
  for (int i = 2; i < 6; ++i) images[i] = moved(images[i - 2], kRotation);
  return images;
}

int symmetric_copies(Places shape, Places part) {
  if (has_place(shape, kOppositePlace)) return 1;
  const auto shapes = symmetric_images(shape);
  const auto parts = symmetric_images(part);
  std::size_t unmoved = 1;
  for (std::size_t i = 1; i < shapes.size(); ++i) {
    const auto order = std::pair(shapes[i], parts[i]) <=> std::pair(shape, part);
    if (std::is_lt(order)) return 0;
    unmoved += std::is_eq(order) ? 1 : 0;
  }
  return static_cast<int>(shapes.size() / unmoved);
}

}  // namespace playout::dimension
