#pragma once

#include <string>

#include "experiments/studies/plan.hpp"

namespace playout {

class Launch;

/// How a plan is carried out. None of it changes a result.
struct Manner {
  /// The results folder, or "" for none.
  std::string out;
  /// The config's name when the plan came from one. Then each study is printed under a heading,
  /// and a new folder of this name stands in for `out`.
  std::string config_name;
  bool csv = false;
  bool quiet = false;
  bool force = false;
  bool resume = false;
  bool dry_run = false;
  bool report = false;
};

void execute(const Plan& plan, const Manner& manner, Launch& launch);

}  // namespace playout
