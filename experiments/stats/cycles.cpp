#include "experiments/stats/cycles.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace playout {
namespace {

/// Adds the cycles that start with `path`. Any result between two players who are not neighbours in
/// a cycle would close a shorter cycle, so a path with such a result is not followed.
void add_cycles(const std::vector<std::vector<bool>>& beats, Cycle& path,
                std::vector<Cycle>& cycles) {
  for (int next = path.front() + 1; next < std::ssize(beats); ++next) {
    if (!beats[path.back()][next] || contains(path, next)) continue;
    const bool closes = beats[next][path.front()];
    const auto is_shortcut = [&](int earlier) {
      return beats[earlier][next] || (beats[next][earlier] && earlier != path.front());
    };
    if (std::any_of(path.begin(), path.end() - 1, is_shortcut)) continue;
    path.push_back(next);
    if (closes) {
      cycles.push_back(path);
    } else {
      add_cycles(beats, path, cycles);
    }
    path.pop_back();
  }
}

}  // namespace

std::vector<Cycle> find_cycles(const std::vector<std::vector<bool>>& beats) {
  std::vector<Cycle> cycles;
  for (int first = 0; first < std::ssize(beats); ++first) {
    Cycle path = {first};
    add_cycles(beats, path, cycles);
  }
  return cycles;
}

}  // namespace playout
