#include "experiments/sevens/strategies/scorer.hpp"

#include <cstring>
#include <span>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace playout {
namespace {

using sevens::CardSet;
using sevens::Positions;

/// For the limit on its total time, a game is this many positions.
constexpr std::size_t kPositionsInGame = 10;

/// Thirteen bits a suit, in sort order.
std::uint64_t without_gaps(std::uint64_t cards, bool ace_high) {
  constexpr std::uint64_t kSuit = 0x1FFF;
  cards >>= ace_high ? 2 : 1;
  return (cards & kSuit) | (cards >> 3 & kSuit << 13) | (cards >> 6 & kSuit << 26) |
         (cards >> 9 & kSuit << 39);
}

/// A byte for each card, with its place among the 52. The first card fills the rest.
std::uint64_t places_of(std::uint64_t cards) {
  const std::uint64_t first = cards & -cards;
  std::uint64_t places = 0;
  for (int byte = 0; byte < sevens::kMostPlayable; ++byte, cards &= cards - 1) {
    places |= static_cast<std::uint64_t>(lowest_bit(cards != 0 ? cards : first)) << (8 * byte);
  }
  return places;
}

/// The request, with the columns that Positions in forms.py reads.
std::string score_request(const Positions& all, const std::string& parameters) {
  const std::span games(all.games, all.count);
  const std::size_t bytes = all.count * (5 * 8 + all.players * (8 + 2) + 1);
  std::string request = fmt::format(R"({{"type":"score","parameters":{},"count":{},"bytes":{}}})"
                                    "\n",
                                    parameters, all.count, bytes);
  request.resize(request.size() + bytes);
  char* end = request.data() + request.size() - bytes;
  const auto write = [&](const auto value) {
    std::memcpy(end, &value, sizeof value);
    end += sizeof value;
  };
  const auto write_by_seat = [&](const auto* rows, const auto& convert) {
    for (const std::size_t game : games) {
      for (int seat = 0; seat < all.players; ++seat) write(convert(rows[seat * all.stride + game]));
    }
  };
  const auto packed = [ace_high = all.ace_high != 0](std::uint64_t cards) {
    return without_gaps(cards, ace_high);
  };

  for (const std::uint64_t* const sets : {all.hand, all.table, all.playable}) {
    for (const std::size_t game : games) write(packed(sets[game]));
  }
  for (const std::size_t game : games) write(boundary::luck_of(all.seed[game], all.turn));
  for (const std::size_t game : games) write(places_of(packed(all.playable[game])));
  write_by_seat(all.lacks, packed);
  write_by_seat(all.hand_sizes, std::identity());
  write_by_seat(all.passes, std::identity());
  for (const std::size_t game : games) write(all.passes_left[game]);
  return request;
}

/// Returns whether the answer has a legal move for each game.
bool read_moves(std::string_view answer, const Positions& all) {
  if (answer.size() != all.count) return false;
  for (std::size_t i = 0; i < all.count; ++i) {
    const std::size_t game = all.games[i];
    const CardSet playable(all.playable[game]);
    const int place = answer[i] - '0';
    if (place == sevens::kMostPlayable && all.passes_left[game] > 0) {
      all.moves[game] = boundary::kPass;
    } else if (place >= 0 && place < playable.size()) {
      all.moves[game] = playable.nth(place).index();
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace

sevens::Chooser ScorerPool::chooser(std::shared_ptr<ScorerPool> pool, const ParameterValues& values,
                                    const std::string& label) {
  const auto choose = [pool = std::move(pool), label,
                       parameters = nlohmann::json(to_json(values)).dump()](const Positions& all) {
    try {
      pool->choose(all, parameters);
    } catch (const BotFault& error) {
      throw BotFault(error.fault(), label, all.seat, pool->bot_.options().flags);
    }
  };
  return {choose, sevens::Chooser::kLargestBatch};
}

void ScorerPool::choose(const Positions& positions, const std::string& parameters) {
  std::vector<std::unique_ptr<BotProcess>>& idle = idle_[positions.seat];
  std::unique_ptr<BotProcess> process;
  if (const std::scoped_lock lock(mutex_); !idle.empty()) {
    process = std::move(idle.back());
    idle.pop_back();
  }
  if (!process) {
    process =
        std::make_unique<BotProcess>(bot_, sevens::rules_of(positions), positions.seat, listener_);
  }
  const std::uint64_t before = positions_.fetch_add(positions.count);
  bot_.count_games((before + positions.count) / kPositionsInGame - before / kPositionsInGame);
  if (!read_moves(process->request(score_request(positions, parameters), false), positions)) {
    process->fail(FaultKind::kProtocol, "sent a line that is no reply");
  }
  const std::scoped_lock lock(mutex_);
  idle.push_back(std::move(process));
}

}  // namespace playout
