#pragma once

#include "sim/sevens/gpu/threads.hpp"

namespace playout::sevens::gpu {

/// Runs the threads of both kernels one after another.
inline void launch_on_processor(const Job& job, const Memory& memory) {
  const auto add = [&](int index, unsigned count) { memory.sums[index] += count; };
  const auto for_each_thread = [](Grid grid, const auto& run) {
    for (unsigned i = 0; i < grid.x * grid.y * grid.z; ++i) {
      run(Grid{i % grid.x, i / grid.x % grid.y, i / grid.x / grid.y});
    }
  };
  with_constant_players(job.rules.players, [&](auto players) {
    for_each_thread(playing_grid(job), [&](Grid thread) {
      play_games<decltype(players)::value>(job, memory, thread, add);
    });
  });
  for_each_thread(pairing_grid(job),
                  [&](Grid thread) { count_shared_wins(job, memory, thread, add); });
}

}  // namespace playout::sevens::gpu
