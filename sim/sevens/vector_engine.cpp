#include "sim/sevens/vector_engine.hpp"

#include <stdexcept>

#include "base/input_error.hpp"
#include "base/text.hpp"

// Highway includes this file again for each instruction set, and must come before the rest.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/sevens/vector_engine.cpp"
#include <hwy/foreach_target.h>
#include "sim/sevens/vector/table-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {
namespace {

/// A turn is one long chain of instructions that wait for each other, and the next turn waits for
/// it. So two tables take their turns side by side, which lets the processor overlap them.
constexpr std::size_t kTables = 2;

/// Inlined beside the dealing, the loop would run short of registers.
HWY_NOINLINE void finish_games(Rules rules, std::array<Table, kTables>& tables,
                               std::array<Standings, kTables>& standings) {
  play_out(rules.players, rules.opening == Opening::kAny ? 0 : 1, tables, standings);
}

void play_batches(Rules rules, std::uint64_t seed, const Lineup& lineup, Games games,
                  Outcomes& outcomes) {
  std::array<Table, kTables> tables = {Table(rules, lineup), Table(rules, lineup)};
  std::array<Standings, kTables> standings;
  // The last batches are played in full, and their surplus is cut off below.
  outcomes.resize(rules.players, hwy::RoundUpTo(games.count, kTables * kBatch));
  for (std::size_t done = 0; done < games.count;) {
    for (std::size_t i = 0; i < kTables; ++i) {
      tables[i].start(Keys(seed, {games[done + i * kBatch], kBatch, games.stride}), standings[i]);
    }
    finish_games(rules, tables, standings);
    for (const Standings& batch : standings) {
      for (int seat = 0; seat < rules.players; ++seat) {
        hn::StoreU(batch.cards_left[seat], kBytes, &outcomes.cards_left[seat][done]);
        hn::StoreU(batch.passes[seat], kBytes, &outcomes.passes[seat][done]);
      }
      done += kBatch;
    }
  }
  outcomes.resize(rules.players, games.count);
}

}  // namespace
}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace playout::sevens {
namespace {

HWY_EXPORT(play_batches);

/// Asked once, since Highway's answer changes after a target has been forced.
const std::vector<std::int64_t>& runnable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

void VectorEngine::play(const Lineup& lineup, Games games, Outcomes& outcomes) {
  for (const Strategy* strategy : lineup) {
    if (!can_play(*strategy))
      throw std::logic_error("the vector engine runs only the uniform strategy and rankings");
  }
  HWY_DYNAMIC_DISPATCH(play_batches)(rules_, seed_, lineup, games, outcomes);
}

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : runnable_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_vector_target(std::string_view name) {
  for (const std::int64_t target : runnable_targets()) {
    if (upper_case(name) != upper_case(hwy::TargetName(target))) continue;
    hwy::SetSupportedTargetsForTest(target);
    return;
  }
  throw InputError(quote(name) + " is not a vector target of this machine, which has " +
                   join(vector_targets(), ", "));
}

}  // namespace playout::sevens
#endif
