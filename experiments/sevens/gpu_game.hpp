#pragma once

#include <cstdint>
#include <functional>

#include "experiments/sevens/game.hpp"
#include "sim/sevens/gpu/device.hpp"

namespace playout {

/// Sevens, whose `simulate` also offers the engine `gpu`.
GameKind sevens_kind_with_gpu();

using OpenDevice = std::function<decltype(sevens::gpu::open_device)>;

/// Like `trial_work`, with the same items and tallies, but the games are played on a GPU.
Work gpu_trial_work(const Trial& trial, std::uint64_t games,
                    const OpenDevice& open = sevens::gpu::open_device);

}  // namespace playout
