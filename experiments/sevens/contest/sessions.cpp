#include "experiments/sevens/contest/sessions.hpp"

#include <algorithm>

#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {

class EntrySession {
 public:
  EntrySession(const Contest& contest, std::size_t entry, int seat)
      : contest_(contest),
        game_(game_of(contest.trial)),
        entry_(entry),
        seat_(seat),
        lineup_(sevens_lineup(contest.trial.lineup(entry, seat))),
        engine_(game_.rules(), game_.seed()) {
    outcomes_.seats_with_pips = 1U << seat;
    own_ = contest.recipes[entry].make(
        {.on_move = [this](const std::string& illegality) { count_move(illegality); },
         .on_time = [this](Seconds took) { add_time(1, took); }});
    lineup_[seat] = &own_;
  }
  EntrySession(const EntrySession&) = delete;
  EntrySession& operator=(const EntrySession&) = delete;

  bool serves(const GameBlock& block) const {
    return block.entry == entry_ && block.seat() == seat_;
  }

  BlockResult play(sevens::Games games, const std::vector<Incident>& earlier) {
    result_ = {};
    incidents_ = earlier;
    cards_laid_ = 0;
    const auto start = std::chrono::steady_clock::now();
    const bool is_fast = game_.uses_vectors(lineup_);
    for (std::size_t done = 0; done < games.count && still_plays_in(games[done]);) {
      const std::size_t count =
          is_fast ? std::min(games.count - done, sevens::Chooser::kLargestBatch) : 1;
      is_fast ? play_batch({games[done], count, games.stride}) : play_one(games[done]);
      done += count;
    }
    // If a strategy's moves are not timed one by one, the time of its whole games is used.
    if (result_.timed_moves == 0) add_time(cards_laid_, std::chrono::steady_clock::now() - start);
    return std::move(result_);
  }

 private:
  using Seconds = BotOptions::Seconds;

  bool still_plays_in(std::uint64_t game) const {
    const Incident* const failure = contest_.fault_rule.failure(incidents_);
    return failure == nullptr || game < failure->game;
  }

  void play_one(std::uint64_t number) {
    number_ = number;
    try {
      add_game(record_of(engine_.play_one(lineup_, number), seat_));
    } catch (const BotFault& error) {
      if (error.seat() != seat_) throw;
      forfeit(number, error.fault());
    }
  }

  void play_batch(sevens::Games games) {
    try {
      sevens::VectorEngine(game_.rules(), game_.seed()).play(lineup_, games, outcomes_);
    } catch (const BotFault& error) {
      if (error.seat() != seat_) throw;
      const std::size_t known = result_.incidents.size();
      for (std::size_t i = 0; i < games.count && still_plays_in(games[i]); ++i) play_one(games[i]);
      // If no single game repeats the fault, it would happen again in every batch. It is then
      // treated as a failure to load.
      if (result_.incidents.size() > known || !still_plays_in(games[games.count - 1])) return;
      Fault fault = error.fault();
      fault.kind = FaultKind::kLoad;
      add_incident({games.first, fault});
      return;
    }
    for (std::size_t i = 0; i < games.count; ++i) add_game(record_of(outcomes_, i, seat_));
  }

  void add_game(GameRecord record) {
    result_.games.push_back(record);
    cards_laid_ += std::max(0, sevens::kCards / game_.rules().players - record.cards_left);
  }

  /// The entry loses the game, and is left with its whole hand.
  void forfeit(std::uint64_t game, const Fault& fault) {
    add_incident({game, fault});
    const sevens::CardSet hand = game_.hands_in(game)[seat_] - game_.rules().first_table();
    result_.games.push_back({GameRecord::kNobody, static_cast<std::uint8_t>(hand.size()), 0,
                             static_cast<std::uint16_t>(pips_of(hand))});
  }

  void add_incident(const Incident& incident) {
    result_.incidents.push_back(incident);
    insert_by_game(incident, incidents_);
  }

  void count_move(const std::string& illegality) {
    ++result_.moves;
    if (!illegality.empty() && result_.illegal_moves++ == 0) {
      add_incident({number_, {FaultKind::kIllegal, illegality}});
    }
  }

  void add_time(std::uint64_t moves, Seconds took) {
    result_.timed_moves += moves;
    result_.nanoseconds += std::chrono::duration_cast<std::chrono::nanoseconds>(took).count();
  }

  const Contest& contest_;
  const SevensGame& game_;
  std::size_t entry_;
  int seat_;
  sevens::Strategy own_;
  sevens::Lineup lineup_;
  sevens::ScalarEngine engine_;
  sevens::Outcomes outcomes_;

  /// The state of the current block. `incidents_` has its incidents and those of earlier blocks,
  /// sorted by game.
  BlockResult result_;
  std::vector<Incident> incidents_;
  std::uint64_t number_ = 0;
  std::uint64_t cards_laid_ = 0;
};

SessionPool::SessionPool(const Contest& contest, int threads) : contest_(contest) {
  constexpr std::size_t kIdleProcessesPerThread = 6;
  const auto has_player = [](const AnyStrategy& opponent) {
    return sevens_strategy(opponent).kind() == sevens::Strategy::Kind::kPlayer;
  };
  const std::size_t each = 1 + std::ranges::count_if(contest.trial.opponents, has_player);
  most_idle_ =
      std::max<std::size_t>(kIdleProcessesPerThread * threads / each, contest.trial.game->seats());
}

SessionPool::~SessionPool() = default;

BlockResult SessionPool::play(const GameBlock& block, const std::vector<Incident>& earlier) {
  Sessions used = borrow(block);
  try {
    BlockResult result = used.front().play(block.games, earlier);
    keep(std::move(used), most_idle_);
    return result;
  } catch (const StartError&) {
    if (keep({}, 0).empty()) throw;
  }
  // The idle sessions have just been ended. That may have freed the resources that were missing, so
  // try again.
  used.clear();
  return play(block, earlier);
}

SessionPool::Sessions SessionPool::borrow(const GameBlock& block) {
  Sessions one;
  const std::scoped_lock lock(mutex_);
  const auto idle = std::ranges::find_if(
      idle_, [&](const EntrySession& session) { return session.serves(block); });
  if (idle == idle_.end()) {
    one.emplace_back(contest_, block.entry, block.seat());
  } else {
    one.splice(one.begin(), idle_, idle);
  }
  return one;
}

SessionPool::Sessions SessionPool::keep(Sessions used, std::size_t most) {
  const std::scoped_lock lock(mutex_);
  idle_.splice(idle_.begin(), used);
  while (idle_.size() > most) used.splice(used.begin(), idle_, std::prev(idle_.end()));
  return used;
}

}  // namespace playout
