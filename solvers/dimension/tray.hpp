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
inline constexpr Places kOverlappedByOpposite = places(8, 9);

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

/// A *shape* is a set of places that spheres can legally fill. Returns all shapes of this size.
const std::vector<Places>& shapes(int spheres, Rules rules);

/// The set after each of the tray's six symmetries: three rotations, with and without a mirror.
/// Place 11 is left out.
std::array<Places, 6> symmetric_images(Places set);

/// Lets a search visit only one of the boards that are symmetric to each other. The symmetries turn
/// (`shape`, `part`) into up to six different pairs. Returns their number for the smallest pair,
/// and 0 for the others. For a shape with place 11 it returns 1.
int symmetric_copies(Places shape, Places part);

}  // namespace playout::dimension
