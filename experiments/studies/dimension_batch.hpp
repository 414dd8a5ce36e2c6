// dimension.solve with --input: a solution, or a board's score, for every deal in a file.
#pragma once

#include "experiments/studies/batch.hpp"

namespace playout {

Job prepare_deals_file(const Settings& settings);

}  // namespace playout
