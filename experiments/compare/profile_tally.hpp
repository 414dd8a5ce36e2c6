// What `profile` keeps in a tally. The names of these parts belong to the checkpoint format.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "experiments/compare/game.hpp"

namespace playout {

/// Throws InputError if one of the game's own measures has the name of a built-in one.
void add_to_profile(const BatchProfile& batch, const Scoring& scoring, Tally& tally);

/// How many games lasted each number of turns.
std::map<std::uint64_t, std::uint64_t> lengths_in(const Tally& tally);

/// One row of the table `profile`.
struct ProfileRow {
  std::string measure;
  std::uint64_t games;
  Estimate estimate;
};

std::vector<ProfileRow> profile_rows(const Tally& tally, const Scoring& scoring, int seats,
                                     double confidence);

}  // namespace playout
