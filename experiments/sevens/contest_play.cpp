#include "experiments/sevens/contest_play.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <numeric>

#include "experiments/sevens/bots/bot_player.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using Records = std::vector<std::uint64_t>;

// An incident travels as records: its entry, game and kind, then two texts, each after its length.

void write_incident(const Incident& incident, Records& records) {
  records.insert(records.end(),
                 {incident.entry, incident.game, static_cast<std::uint64_t>(incident.fault.kind)});
  for (const std::string* text : {&incident.fault.reason, &incident.fault.last_output}) {
    records.push_back(text->size());
    for (const unsigned char byte : *text) records.push_back(byte);
  }
}

Incident take_incident(std::span<const std::uint64_t>& records) {
  Incident incident{records[0], records[1], {static_cast<FaultKind>(records[2])}};
  records = records.subspan(3);
  for (std::string* text : {&incident.fault.reason, &incident.fault.last_output}) {
    for (const std::uint64_t byte : records.subspan(1, records[0]))
      *text += static_cast<char>(byte);
    records = records.subspan(1 + text->size());
  }
  return incident;
}

/// One entry and opponents of its own, with their processes. One thread uses it at a time.
class EntrySession {
 public:
  EntrySession(const Contest& contest, std::size_t entry)
      : trial_(contest.trial), entry_(entry), engine_(trial_.rules, trial_.seed) {
    const auto on_move = [this](const std::string& illegality) { count_move(illegality); };
    const ObservedStrategy& bot = contest.bots[entry];
    contestant_ = bot ? bot({.on_move = on_move}) : trial_.contestants[entry];
    for (int seat = 0; seat < trial_.rules.players; ++seat) {
      lineups_.push_back(trial_.lineup(entry, seat));
      lineups_.back()[seat] = &contestant_;
    }
  }
  EntrySession(const EntrySession&) = delete;
  EntrySession& operator=(const EntrySession&) = delete;

  std::size_t entry() const { return entry_; }

  /// Plays the chunk's games below `end`, marks the wins, and returns the incidents. A fault of an
  /// opponent is not the entry's, and ends the run.
  std::vector<Incident> play(Chunk& chunk, std::uint64_t end, std::vector<bool>& won) {
    counts_ = &chunk.tally.counts;
    incidents_.clear();
    end = std::min(end, chunk.end);
    trial_.uses_vectors(contestant_) ? play_batches(chunk.begin, end, won)
                                     : play_singly(chunk.begin, end, won);
    return incidents_;
  }

 private:
  void play_singly(std::uint64_t begin, std::uint64_t end, std::vector<bool>& won) {
    for (game_ = begin; game_ < end; ++game_) {
      const auto seat = static_cast<int>(game_ % lineups_.size());
      try {
        won[game_ - begin] = engine_.play_one(lineups_[seat], game_).seat() == seat;
      } catch (const BotFault& error) {
        if (error.seat() != seat) throw;
        incidents_.push_back({entry_, game_, error.fault()});
        return;
      }
    }
  }

  void play_batches(std::uint64_t begin, std::uint64_t end, std::vector<bool>& won) {
    sevens::VectorEngine engine(trial_.rules, trial_.seed);
    sevens::Outcomes outcomes;
    for (const sevens::Games games : batches_of(begin, end, lineups_.size())) {
      const auto seat = static_cast<int>(games.first % games.stride);
      try {
        engine.play(lineups_[seat], games, outcomes);
      } catch (const BotFault& error) {
        // An earlier game, in another seat, may be at fault too.
        play_singly(begin, end, won);
        if (!incidents_.empty()) return;
        if (error.seat() != seat) throw;
        incidents_.push_back({entry_, games.first, error.fault()});
        return;
      }
      for (std::size_t i = 0; i < games.count; ++i) {
        won[games[i] - begin] = outcomes.cards_left[seat][i] == 0;
      }
    }
  }

  void count_move(const std::string& illegality) {
    ++(*counts_)[ContestLayout::moves(entry_)];
    if (illegality.empty()) return;
    ++(*counts_)[ContestLayout::illegal_moves(entry_)];
    if (incidents_.empty())
      incidents_.push_back({entry_, game_, {FaultKind::kIllegal, illegality}});
  }

  const Trial& trial_;
  std::size_t entry_;
  sevens::Strategy contestant_;
  std::vector<sevens::Lineup> lineups_;
  sevens::ScalarEngine engine_;
  std::vector<std::uint64_t>* counts_ = nullptr;
  std::uint64_t game_ = 0;
  std::vector<Incident> incidents_;
};

/// The sessions of one process, which its workers borrow. With a session for every entry in every
/// worker, 50 entries on 32 threads would be 6,400 interpreters.
///
/// It also remembers each entry's earliest incidents. That only saves work that an earlier chunk
/// has made pointless, so another rank, or a resumed run, gets the same results without it.
class SessionPool {
 public:
  explicit SessionPool(const Contest& contest) : contest_(contest), known_(contest.bots.size()) {}

  void add_worker() {
    const std::scoped_lock lock(mutex_);
    most_idle_ += kSpareSessionsPerWorker;
  }

  void play(Chunk& chunk) {
    const ContestLayout layout{known_.size()};
    std::vector<std::vector<bool>> won(layout.entries, std::vector<bool>(chunk.size()));
    std::vector<std::size_t> waiting(layout.entries);
    std::iota(waiting.begin(), waiting.end(), 0);
    while (std::unique_ptr<EntrySession> session = borrow(waiting, chunk.begin)) {
      const std::size_t entry = session->entry();
      for (const Incident& incident : session->play(chunk, failed_at(entry), won[entry])) {
        if (is_earliest(incident)) write_incident(incident, chunk.records);
      }
      give_back(std::move(session));
    }
    layout.shared_wins().add(chunk.tally.counts, [&](std::size_t first, std::size_t second) {
      return std::inner_product(won[first].begin(), won[first].end(), won[second].begin(),
                                std::uint64_t{0});
    });
  }

 private:
  static constexpr std::size_t kSpareSessionsPerWorker = 4;
  static constexpr std::uint64_t kNever = UINT64_MAX;

  struct Known {
    std::uint64_t illegal_at = kNever;
    std::uint64_t failed_at = kNever;
    std::size_t sessions = 0;
  };

  /// Takes an entry off `waiting`: one with an idle session if there is any. Null when none is
  /// left.
  std::unique_ptr<EntrySession> borrow(std::vector<std::size_t>& waiting,
                                       std::uint64_t first_game) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting, [&](std::size_t entry) { return known_[entry].failed_at < first_game; });
    if (waiting.empty()) return nullptr;
    for (auto idle = idle_.begin(); idle != idle_.end(); ++idle) {
      if (std::erase(waiting, (*idle)->entry()) == 0) continue;
      std::unique_ptr<EntrySession> session = std::move(*idle);
      idle_.erase(idle);
      return session;
    }
    const std::size_t entry =
        std::ranges::min(waiting, {}, [&](std::size_t other) { return known_[other].sessions; });
    std::erase(waiting, entry);
    ++known_[entry].sessions;
    return std::make_unique<EntrySession>(contest_, entry);
  }

  /// A session that is not kept ends its processes once the lock is released.
  void give_back(std::unique_ptr<EntrySession> session) {
    const std::scoped_lock lock(mutex_);
    Known& known = known_[session->entry()];
    if (known.failed_at != kNever || (known.sessions > 1 && idle_.size() >= most_idle_)) {
      --known.sessions;
    } else {
      idle_.push_back(std::move(session));
    }
  }

  std::uint64_t failed_at(std::size_t entry) {
    const std::scoped_lock lock(mutex_);
    return known_[entry].failed_at;
  }

  bool is_earliest(const Incident& incident) {
    const std::scoped_lock lock(mutex_);
    Known& known = known_[incident.entry];
    std::uint64_t& earliest =
        incident.fault.kind == FaultKind::kIllegal ? known.illegal_at : known.failed_at;
    earliest = std::min(earliest, incident.game);
    return earliest == incident.game;
  }

  const Contest& contest_;
  std::mutex mutex_;
  std::vector<Known> known_;
  std::list<std::unique_ptr<EntrySession>> idle_;
  std::size_t most_idle_ = known_.size();
};

}  // namespace

void Incidents::add(std::span<const std::uint64_t> records) {
  while (!records.empty()) {
    Incident incident = take_incident(records);
    const bool is_repeat =
        incident.fault.kind == FaultKind::kIllegal && !of(incident.entry).empty();
    if (!is_repeat && failure(incident.entry) == nullptr) incidents_.push_back(std::move(incident));
  }
}

std::vector<Incident> Incidents::of(std::size_t entry) const {
  std::vector<Incident> own = incidents_;
  std::erase_if(own, [&](const Incident& incident) { return incident.entry != entry; });
  return own;
}

const Incident* Incidents::failure(std::size_t entry) const {
  for (const Incident& incident : incidents_) {
    if (incident.entry == entry && incident.fault.kind != FaultKind::kIllegal) return &incident;
  }
  return nullptr;
}

Work contest_work(const Contest& contest, std::uint64_t games, Incidents& incidents) {
  const auto make_worker = [pool = std::make_shared<SessionPool>(contest)] {
    pool->add_worker();
    return [pool](Chunk& chunk) { pool->play(chunk); };
  };
  return {
      .items = games,
      .unit = "games",
      .units_per_item = static_cast<double>(contest.bots.size()),
      .grain = grain_of(contest.trial, contest.trial.rules.players),
      .empty = {std::vector<std::uint64_t>(ContestLayout{contest.bots.size()}.shared_wins().end())},
      .make_worker = make_worker,
      .consume = [&incidents](std::span<const std::uint64_t> records) {
        incidents.add(records);
        return true;
      }};
}

}  // namespace playout
