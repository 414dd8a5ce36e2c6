#pragma once

#include <string>

#include "sim/sevens/engine.hpp"

namespace playout::sevens {

/// Plays a game in each byte of a vector, on the best instruction set at hand. It runs the
/// uniform strategy and rankings.
class VectorEngine : public Engine {
 public:
  VectorEngine(Rules rules, std::uint64_t seed) : rules_(rules), seed_(seed) {}

  static bool can_play(const Strategy& strategy) {
    return strategy.kind() == Strategy::Kind::kUniform ||
           strategy.kind() == Strategy::Kind::kRanking;
  }

  void play(const Lineup& lineup, Games games, Outcomes& outcomes) override;

 private:
  Rules rules_;
  std::uint64_t seed_;
};

/// The instruction sets that this machine can run the vector engine on, best first: "AVX2".
std::vector<std::string> vector_targets();

/// Makes the whole process use one of them, in place of the best. Throws InputError.
void use_vector_target(std::string_view name);

}  // namespace playout::sevens
