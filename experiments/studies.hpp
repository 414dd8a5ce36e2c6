#pragma once

#include "experiments/run/study.hpp"

namespace playout {

/// Every study of every game.
Catalog built_in_catalog();

}  // namespace playout
