// A numpy position strategy, `score_cards`, asked about a turn of many games at once.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "experiments/plugins/bot_process.hpp"
#include "experiments/plugins/parameters.hpp"
#include "sim/sevens/position.hpp"

namespace playout {

/// Packs the bits of a CardSet into 13 for each suit, in sort order.
inline std::uint64_t without_gaps(std::uint64_t cards, bool ace_high) {
  constexpr std::uint64_t kSuit = 0x1FFF;
  cards >>= ace_high ? 2 : 1;
  return (cards & kSuit) | (cards >> 3 & kSuit << 13) | (cards >> 6 & kSuit << 26) |
         (cards >> 9 & kSuit << 39);
}

/// The columns that Positions in playout_forms.py reads.
std::string packed_positions(const sevens::Positions& all);
/// Fills in the moves from what playout_forms.py answers, and returns whether each game has a legal
/// one. `on_stray_chance` is called if the scorer drew from a generator that its games share.
bool read_moves(std::string_view answer, const sevens::Positions& all,
                const std::function<void()>& on_stray_chance);

/// The processes of one function, whatever its parameters, which any thread may borrow. Each serves
/// one seat, and so is never sent two hands of a game.
class ScorerPool {
 public:
  /// `listener`, if any, hears all that they print.
  ScorerPool(std::shared_ptr<Bot> bot, BotProcess::Listener listener,
             std::function<void()> on_stray_chance)
      : bot_(std::move(bot)),
        listener_(std::move(listener)),
        on_stray_chance_(std::move(on_stray_chance)) {}

  /// Its faults throw BotFault under this label.
  static sevens::Chooser chooser(std::shared_ptr<ScorerPool> pool, const ParameterValues& values,
                                 const std::string& label);

 private:
  void choose(const sevens::Positions& positions, const std::string& parameters);

  std::shared_ptr<Bot> bot_;
  BotProcess::Listener listener_;
  std::function<void()> on_stray_chance_;
  std::atomic<std::uint64_t> positions_ = 0;
  std::mutex mutex_;
  std::array<std::vector<std::unique_ptr<BotProcess>>, sevens::kMostPlayers> idle_;
};

}  // namespace playout
