#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "solvers/dimension/cards.hpp"
#include "solvers/dimension/tray.hpp"

namespace playout::dimension {

/// How many spheres of each colour a board uses.
struct Mix {
  static constexpr int kCodes = 1024;

  std::array<std::uint8_t, kColours.size()> counts{};

  constexpr int operator[](Colour colour) const { return counts[colour]; }
  constexpr int spheres() const {
    return counts[0] + counts[1] + counts[2] + counts[3] + counts[4];
  }
  constexpr bool has_every_colour() const { return std::ranges::count(counts, 0) == 0; }

  /// The counts as the digits of a number in base 4, black first. The higher code wins a tie.
  constexpr int code() const {
    int digits = 0;
    for (const int count : counts) digits = 4 * digits + count;
    return digits;
  }
  /// The result may have more spheres than the tray holds.
  static constexpr Mix from_code(int code) {
    Mix mix;
    for (const Colour colour : kColours) mix.counts[colour] = (code >> (8 - 2 * colour)) & 3;
    return mix;
  }
};

/// The places that each colour fills.
class Board {
 public:
  Places operator[](Colour colour) const { return places_[colour]; }
  Places& operator[](Colour colour) { return places_[colour]; }
  bool operator==(const Board&) const = default;

  Places filled() const { return places_[0] | places_[1] | places_[2] | places_[3] | places_[4]; }

  std::optional<Colour> at(int place) const {
    for (const Colour colour : kColours) {
      if (has_place(places_[colour], place)) return colour;
    }
    return std::nullopt;
  }

  Mix mix() const {
    Mix used;
    for (const Colour colour : kColours) used.counts[colour] = size_of(places_[colour]);
    return used;
  }

  /// Compares the boards as strings, with the characters in the order `.KWBGO`.
  bool precedes(const Board& other) const {
    for (int place = 0; place < kPlaceCount; ++place) {
      if (at(place) != other.at(place)) return at(place) < other.at(place);
    }
    return false;
  }

 private:
  std::array<Places, kColours.size()> places_{};
};

}  // namespace playout::dimension
