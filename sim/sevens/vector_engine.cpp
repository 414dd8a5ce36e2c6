#include "sim/sevens/vector_engine.hpp"

#include <bit>
#include <stdexcept>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "sim/sevens/scalar_engine.hpp"

// Highway includes this file again for each instruction set, and must come before the rest.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/sevens/vector_engine.cpp"
#include <hwy/foreach_target.h>
#include "sim/sevens/vector/positions-inl.hpp"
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
  play_out(rules.players, rules.names_opening() ? 1 : 0, tables, standings);
}

HWY_NOINLINE void finish_with_limit(Rules rules, std::array<Table, kTables>& tables,
                                    std::array<Standings, kTables>& standings) {
  play_out_with_limit(rules, rules.names_opening() ? 1 : 0, tables, standings);
}

void play_batches(Rules rules, std::uint64_t seed, const Lineup& lineup, Games games,
                  Outcomes& outcomes) {
  std::array<Table, kTables> tables = {Table(rules, lineup, outcomes.seats_with_pips),
                                       Table(rules, lineup, outcomes.seats_with_pips)};
  std::array<Standings, kTables> standings;
  // The last batches are played in full, and their surplus is cut off below.
  outcomes.resize(rules.players, hwy::RoundUpTo(games.count, kTables * kBatch));
  for (std::size_t done = 0; done < games.count;) {
    for (std::size_t i = 0; i < kTables; ++i) {
      tables[i].start(Keys(seed, {games[done + i * kBatch], kBatch, games.stride}), standings[i]);
    }
    rules.has_pass_limit() ? finish_with_limit(rules, tables, standings)
                           : finish_games(rules, tables, standings);
    for (std::size_t i = 0; i < kTables; ++i, done += kBatch)
      tables[i].store(standings[i], done, outcomes);
  }
  outcomes.resize(rules.players, games.count);
}

void play_positions(Rules rules, std::uint64_t seed, const Lineup& lineup, const Choosers& choosers,
                    std::size_t at_once, Games games, Outcomes& outcomes) {
  PositionTables tables(rules, lineup, choosers, std::min(at_once, games.count),
                        outcomes.seats_with_pips);
  outcomes.resize(rules.players, hwy::RoundUpTo(games.count, kBatch));
  for (std::size_t done = 0; done < games.count; done += at_once) {
    tables.play(seed, {games[done], std::min(at_once, games.count - done), games.stride}, done,
                outcomes);
  }
  outcomes.resize(rules.players, games.count);
}

void deal_seat(Rules rules, std::uint64_t seed, Games games, int seat,
               std::vector<CardSet>& hands) {
  hands.clear();
  for (std::size_t done = 0; done < games.count; done += kBatch) {
    Places places;
    draw_places(Keys(seed, {games[done], kBatch, games.stride}), kCards, places);
    BatchHands dealt;
    SeatBytes sizes;
    deal_for_any_players(rules, places, dealt, sizes);
    std::array<std::uint64_t, kBatch> sets;
    store_sets(dealt[seat], sets.data());
    for (const std::uint64_t set : sets) hands.emplace_back(set);
  }
  hands.resize(games.count);
}

}  // namespace
}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace playout::sevens {
namespace {

HWY_EXPORT(play_batches);
HWY_EXPORT(play_positions);
HWY_EXPORT(deal_seat);

/// For a ranking with too many ranks for the Table.
Chooser chooser_for(const Ranking& ranking) {
  return {[&ranking](const Positions& positions) {
    for (const std::size_t game : std::span(positions.games, positions.count)) {
      positions.moves[game] =
          ranking.best(CardSet(positions.playable[game]), CardSet(positions.hand[game])).index();
    }
  }};
}

/// Asked once, since Highway's answer changes after a target has been forced. A lone target is the
/// compiler's own, which Highway 1.0 would deny to an Arm processor that lacks AES.
const std::vector<std::int64_t>& runnable_targets() {
  static const std::vector<std::int64_t> targets = std::has_single_bit(std::uint64_t{HWY_TARGETS})
                                                       ? std::vector<std::int64_t>{HWY_TARGETS}
                                                       : hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

void VectorEngine::play(const Lineup& lineup, Games games, Outcomes& outcomes) {
  std::array<Chooser, kMostPlayers> of_rankings;
  std::array<const Chooser*, kMostPlayers> choosers{};
  std::size_t at_once = 0;
  for (std::size_t seat = 0; seat < lineup.size(); ++seat) {
    const Strategy& strategy = *lineup[seat];
    if (!can_play(strategy))
      throw std::logic_error("the vector engine runs no player with a memory");
    if (strategy.kind() == Strategy::Kind::kPosition) choosers[seat] = &strategy.chooser();
    if (const Ranking* const ranking = strategy.ranking();
        ranking != nullptr && ranking->highest_rank() > Ranking::kHighestFastRank) {
      choosers[seat] = &(of_rankings[seat] = chooser_for(*ranking));
    }
    if (choosers[seat] != nullptr) at_once = std::max(at_once, choosers[seat]->batch);
  }
  if (at_once == 0) {
    HWY_DYNAMIC_DISPATCH(play_batches)(rules_, seed_, lineup, games, outcomes);
    return;
  }
  try {
    HWY_DYNAMIC_DISPATCH(play_positions)(rules_, seed_, lineup, choosers, at_once, games, outcomes);
  } catch (PlayerFault& fault) {
    // A fault of a whole batch names no game. One at a time, the first that is at fault throws.
    ScalarEngine(rules_, seed_).play(lineup, games, outcomes);
    fault.blame_batch();
    throw;
  }
}

void deal_hands(Rules rules, std::uint64_t seed, Games games, int seat,
                std::vector<CardSet>& hands) {
  HWY_DYNAMIC_DISPATCH(deal_seat)(rules, seed, games, seat, hands);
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
