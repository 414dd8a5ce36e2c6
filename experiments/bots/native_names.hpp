// The names of strategies that run inside playout: built-in ones, with their options as in
// `search:samples=512`, and policy files.
#pragma once

#include <string>
#include <string_view>

#include "sim/sevens/policy.hpp"

namespace playout {

/// Whether `name` ends in `.policy`.
bool names_policy(std::string_view name);

/// Throws InputError.
sevens::Policy read_policy(const std::string& path);

/// Checks `text` and gives its standard spelling. A relative path starts at `folder`.
std::string standard_native_name(std::string_view text, const std::string& folder);

sevens::Strategy make_native_strategy(const std::string& name, sevens::Rules rules);

}  // namespace playout
