#include "experiments/sevens/strategies/scorer.hpp"

#include <cstring>
#include <span>

#include <fmt/core.h>

#include "base/json.hpp"
#include "experiments/sevens/strategies/bot_player.hpp"

namespace playout {
namespace {

using sevens::CardSet;
using sevens::Positions;

/// For --total-time, this many positions count as a game.
constexpr std::size_t kPositionsInGame = 10;

/// A byte for each card, with its place among the 52. Unused bytes repeat the first card.
std::uint64_t places_of(std::uint64_t cards) {
  const std::uint64_t first = cards & -cards;
  std::uint64_t places = 0;
  for (int byte = 0; byte < sevens::kMostPlayable; ++byte, cards &= cards - 1) {
    places |= static_cast<std::uint64_t>(lowest_bit(cards != 0 ? cards : first)) << (8 * byte);
  }
  return places;
}

}  // namespace

std::string packed_positions(const Positions& all) {
  const std::span games(all.games, all.count);
  std::string bytes(all.count * (5 * 8 + all.players * (8 + 2) + 1), '\0');
  char* end = bytes.data();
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
  return bytes;
}

bool read_moves(std::string_view answer, const Positions& all,
                const std::function<void()>& on_stray_chance) {
  if (answer.starts_with('!')) {
    on_stray_chance();
    answer.remove_prefix(1);
  }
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

sevens::Chooser ScorerPool::chooser(std::shared_ptr<ScorerPool> pool, const ParameterValues& values,
                                    const std::string& label) {
  const auto choose = [pool = std::move(pool), label,
                       parameters = json_text(to_json(values))](const Positions& all) {
    try {
      pool->choose(all, parameters);
    } catch (const BotFault& error) {
      throw BotFault(error.fault(), label, all.seat, pool->bot_->options().replay);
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
    process = std::make_unique<BotProcess>(
        *bot_, protocol_for(sevens::rules_of(positions), positions.seat), positions.seat,
        listener_);
  }
  const std::uint64_t before = positions_.fetch_add(positions.count);
  bot_->count_games((before + positions.count) / kPositionsInGame - before / kPositionsInGame);
  const std::string columns = packed_positions(positions);
  const std::string request =
      fmt::format(R"({{"type":"score","parameters":{},"count":{},"bytes":{}}}{}{})", parameters,
                  positions.count, columns.size(), '\n', columns);
  if (!read_moves(process->request(request, false), positions, on_stray_chance_)) {
    process->fail(FaultKind::kProtocol, "sent a line that is no reply");
  }
  const std::scoped_lock lock(mutex_);
  idle.push_back(std::move(process));
}

}  // namespace playout
