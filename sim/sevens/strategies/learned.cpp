#include "sim/sevens/strategies/learned.hpp"

#include <map>

namespace playout {

/// The build generates it: see playout_embed.
// NOLINTNEXTLINE(misc-use-internal-linkage): another file defines it
std::map<std::string, std::string_view> built_in_policies();

namespace sevens {

const Policy& learned_policy() {
  static const Policy policy =
      parse_policy(built_in_policies().at("learned.policy"), "learned.policy");
  return policy;
}

}  // namespace sevens
}  // namespace playout
