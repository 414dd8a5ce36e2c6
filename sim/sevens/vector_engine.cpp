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
using Tables = std::array<Table, 2>;

HWY_NOINLINE void play_out(Rules rules, Tables& tables) {
  int seat = rules.opening == Opening::kAny ? 0 : 1;
  Bytes undecided;
  do {
    undecided = hn::Zero(kBytes);
    for (Table& table : tables) undecided = undecided | table.take_turn(seat);
    seat = seat + 1 == rules.players ? 0 : seat + 1;
  } while (!hn::AllTrue(kBytes, undecided == hn::Zero(kBytes)));
}

void play_batches(Rules rules, std::uint64_t seed, const Lineup& lineup, Games games,
                  Outcomes& outcomes) {
  Tables tables = {Table(rules, lineup), Table(rules, lineup)};
  // The last batches are played in full, and their surplus is cut off below.
  outcomes.resize(rules.players, hwy::RoundUpTo(games.count, tables.size() * kBatch));
  std::size_t dealt = 0;
  for (std::size_t done = 0; done < games.count;) {
    for (Table& table : tables) {
      table.start(Keys(seed, {games[dealt], kBatch, games.stride}));
      dealt += kBatch;
    }
    play_out(rules, tables);
    for (const Table& table : tables) {
      for (int seat = 0; seat < rules.players; ++seat) {
        hn::StoreU(table.cards_left(seat), kBytes, &outcomes.cards_left[seat][done]);
        hn::StoreU(table.passes(seat), kBytes, &outcomes.passes[seat][done]);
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
    if (!can_play(*strategy)) throw std::logic_error("the vector engine can't run a Player");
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
