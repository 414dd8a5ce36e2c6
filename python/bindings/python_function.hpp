#pragma once

#include <string>

#include "experiments/plugins/strategy_name.hpp"
#include "python/bindings/bindings.hpp"

namespace playout {

/// The strategy for a Function of _functions.py, which must outlive it. That object keeps alive all
/// that the strategy refers to, so the strategy can be copied and dropped without the GIL.
StrategyName lend_function(const std::string& name, py::handle function);

}  // namespace playout
