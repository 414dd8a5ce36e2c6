#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/sevens/trial/trial.hpp"
#include "sim/sevens/gpu/device.hpp"

namespace playout {

/// `engine_option`, with `gpu` among its choices.
Option engine_option_with_gpu();

/// Refuses `engine = "gpu"`, with the reason, if this machine or these options rule it out.
void check_gpu(const Settings& settings, const Trial& trial);

using OpenDevice = std::function<decltype(sevens::gpu::open_device)>;

/// The items and tallies of `trial_work`, played on a GPU. The trial must pass `check_gpu`.
Work gpu_trial_work(const Trial& trial, std::uint64_t games,
                    const OpenDevice& open = sevens::gpu::open_device);

}  // namespace playout
