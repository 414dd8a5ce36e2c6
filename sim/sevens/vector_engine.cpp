#include "sim/sevens/vector_engine.hpp"

#include <algorithm>
#include <stdexcept>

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

/// If this were inlined beside the dealing, the turn loop would run short of registers.
HWY_NOINLINE void finish_games(Rules rules, std::array<Table, kTables>& tables,
                               std::array<Standings, kTables>& standings) {
  const int first_seat = rules.names_opening() ? 1 : 0;
  play_safe_rounds(rules, first_seat, tables, standings);
  play_out(rules.players, first_seat, tables, standings);
}

HWY_NOINLINE void finish_with_limit(Rules rules, std::array<Table, kTables>& tables,
                                    std::array<Standings, kTables>& standings) {
  play_out_with_limit(rules, rules.names_opening() ? 1 : 0, tables, standings);
}

void play_batches(Rules rules, std::uint64_t seed, std::span<const Lineup> lineups, Games games,
                  std::span<Outcomes> outcomes) {
  std::vector<Seating> seatings;
  seatings.reserve(lineups.size());
  for (std::size_t i = 0; i < lineups.size(); ++i) {
    seatings.emplace_back(rules, lineups[i], outcomes[i].seats_with_pips);
    // The last batches are played in full, and their surplus is cut off below.
    outcomes[i].resize(rules.players, hwy::RoundUpTo(games.count, kTables * kBatch));
  }
  std::array<Table, kTables> tables;
  for (Table& table : tables) table.set_rules(rules);
  std::array<Standings, kTables> standings;
  for (std::size_t done = 0; done < games.count; done += kTables * kBatch) {
    for (std::size_t i = 0; i < kTables; ++i) {
      tables[i].deal(seed, games[done + i * kBatch], games.stride);
    }
    for (std::size_t lineup = 0; lineup < lineups.size(); ++lineup) {
      for (std::size_t i = 0; i < kTables; ++i) tables[i].start(seatings[lineup], standings[i]);
      rules.has_pass_limit() ? finish_with_limit(rules, tables, standings)
                             : finish_games(rules, tables, standings);
      for (std::size_t i = 0; i < kTables; ++i) {
        tables[i].store(standings[i], done + i * kBatch, outcomes[lineup]);
      }
    }
  }
  for (Outcomes& of_lineup : outcomes) of_lineup.resize(rules.players, games.count);
}

void play_positions(Rules rules, std::uint64_t seed, const Lineup& lineup, const Choosers& choosers,
                    std::size_t at_once, Games games, Outcomes& outcomes) {
  PositionTables tables(rules, lineup, choosers, std::min(at_once, games.count),
                        outcomes.seats_with_pips);
  outcomes.resize(rules.players, hwy::RoundUpTo(games.count, kTables * kBatch));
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

bool plays_in_table(const Strategy* strategy) {
  return strategy->kind() <= Strategy::Kind::kRanking;
}

}  // namespace

bool VectorEngine::can_share_deals(const Lineup& lineup) {
  return std::ranges::all_of(lineup, plays_in_table);
}

void VectorEngine::play_each(std::span<const Lineup> lineups, Games games,
                             std::span<Outcomes> outcomes) const {
  if (!std::ranges::all_of(lineups, can_share_deals)) {
    throw std::logic_error("a lineup can't share its deals");
  }
  PLAYOUT_DISPATCH(play_batches)(rules_, seed_, lineups, games, outcomes);
}

void VectorEngine::play(const Lineup& lineup, Games games, Outcomes& outcomes) {
  if (can_share_deals(lineup) && !outcomes.counts_turns) {
    play_each({&lineup, 1}, games, {&outcomes, 1});
    return;
  }
  std::array<const Chooser*, kMostPlayers> choosers{};
  std::size_t at_once = 0;
  for (std::size_t seat = 0; seat < lineup.size(); ++seat) {
    const Strategy& strategy = *lineup[seat];
    if (!can_play(strategy))
      throw std::logic_error("the vector engine runs no player with a memory");
    if (plays_in_table(&strategy)) continue;
    choosers[seat] = &strategy.chooser();
    at_once = std::max(at_once, choosers[seat]->batch);
  }
  // With no strategy to ask, a few batches at once keep the tables in the nearest cache.
  if (at_once == 0) at_once = 128;
  try {
    PLAYOUT_DISPATCH(play_positions)(rules_, seed_, lineup, choosers, at_once, games, outcomes);
  } catch (PlayerFault& fault) {
    // A fault in a batch names no game. The scalar engine plays one at a time, to find that game.
    ScalarEngine(rules_, seed_).play(lineup, games, outcomes);
    fault.blame_batch();
    throw;
  }
}

void deal_hands(Rules rules, std::uint64_t seed, Games games, int seat,
                std::vector<CardSet>& hands) {
  PLAYOUT_DISPATCH(deal_seat)(rules, seed, games, seat, hands);
}

}  // namespace playout::sevens
#endif
