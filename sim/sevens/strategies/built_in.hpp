// The strategies that ship with playout. Each is one file here, and one line in built_in.cpp.
#pragma once

#include <string>
#include <vector>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

struct BuiltIn {
  std::string name;
  std::string description;
  Strategy (*make)(Rules rules);
};

const std::vector<BuiltIn>& built_in_strategies();

/// In any letter case. Throws InputError, with the nearest name.
const BuiltIn& find_built_in(std::string_view name);

}  // namespace playout::sevens
