// The places where spheres sit, seen from above. Place 10 is the top, on 7, 8 and 9.
//
//       1   2            7
//     6   0   3        9   8      Place 11, of the published rules, lies opposite 7, on 0, 4 and 5.
//       5   4
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace playout::dimension {

/// `kPublished` is the boxed game: `*/W` keeps white on the bottom level, a score may be negative,
/// and place 11 exists.
enum class Rules : std::uint8_t { kClassic, kPublished };

/// Bit `p` stands for place `p`.
using Places = std::uint16_t;

inline constexpr int kMostSpheres = 11;
inline constexpr int kPlaceCount = 12;
inline constexpr int kOppositePlace = 11;

template <typename... Place>
constexpr Places places(Place... place) {
  return ((1U << place) | ...);
}
constexpr bool has_place(Places set, int place) { return ((set >> place) & 1U) != 0; }
constexpr bool lies_within(Places part, Places whole) { return (part & ~whole) == 0; }

inline constexpr Places kRing = places(1, 2, 3, 4, 5, 6);
inline constexpr Places kBottomLevel = places(0) | kRing;
/// They overlap place 11.
inline constexpr Places kRivalsOfOpposite = places(8, 9);

/// What each place rests on.
inline constexpr std::array<Places, kPlaceCount> kSupports{0,
                                                           0,
                                                           0,
                                                           0,
                                                           0,
                                                           0,
                                                           0,
                                                           places(0, 1, 2),
                                                           places(0, 3, 4),
                                                           places(0, 5, 6),
                                                           places(7, 8, 9),
                                                           places(0, 4, 5)};

namespace detail {

struct Surroundings {
  Places touching;
  Places beneath;
  int size;
};
extern const std::array<Surroundings, 1U << kPlaceCount> kSurroundings;

}  // namespace detail

/// The places that touch any of these.
inline Places touching(Places set) { return detail::kSurroundings[set].touching; }

/// The places on which any of these rests.
inline Places beneath(Places set) { return detail::kSurroundings[set].beneath; }

inline int size_of(Places set) { return detail::kSurroundings[set].size; }

/// Every set of places that so many spheres can legally fill.
const std::vector<Places>& shapes(int spheres, Rules rules);

/// The images of places 0 to 10 under the tray's three rotations, each with and without a mirror.
std::array<Places, 6> turnings(Places set);

/// Of the different pairs that those turnings make of a shape and a part of it, the least stands
/// for all: it gets their number, and the others get 0. A shape with place 11 is not turned.
int turned_copies(Places shape, Places part);

}  // namespace playout::dimension
