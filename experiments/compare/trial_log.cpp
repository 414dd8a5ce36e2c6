#include "experiments/compare/trial_log.hpp"

#include <algorithm>

namespace playout {
namespace {

constexpr std::size_t kLogRowsShown = 10;

enum MoveColumn : std::uint8_t {
  kGameCell,
  kStrategyCell,
  kTurnCell,
  kSeatCell,
  kMoveCell,
  kChoicesCell,
  kWonCell,
  kIsContestantCell,
  kFirstOwnCell
};

std::vector<Column> move_columns(const Game& game) {
  std::vector<Column> columns = {"game", "strategy", "turn", "seat",
                                 "move", "choices",  "won",  hidden("is_contestant")};
  append_all(columns, game.move_columns());
  return columns;
}

std::span<const std::uint64_t> take(std::span<const std::uint64_t>& words, std::size_t count) {
  return std::exchange(words, words.subspan(count)).first(count);
}

}  // namespace

std::vector<Option> log_options() {
  return all_in_group(
      HelpGroup::kTables,
      {{"log_games", "write the table `games`, with a row for each game of each strategy",
        switch_type(), kNoDefault, Effect::kRows},
       {"log_moves", "write the table `moves`, with a row for each turn of each game",
        switch_type(), kNoDefault, Effect::kRows}});
}

MoveLog::MoveLog(const Game& game, Results& results)
    : table_(results.table("moves", move_columns(game), kLogRowsShown)),
      seats_(game.seats()),
      row_(move_columns(game).size()) {}

void MoveLog::begin_game(std::uint64_t game, const std::string& contestant) {
  row_[kGameCell] = game;
  row_[kStrategyCell] = contestant;
  contestant_seat_ = static_cast<int>(game % seats_);
}

void MoveLog::add(Turn turn, std::span<Cell> own_cells) {
  row_[kTurnCell] = turn.number + 1;
  row_[kSeatCell] = turn.seat + 1;
  row_[kMoveCell] = std::move(turn.move);
  row_[kChoicesCell] = turn.choices;
  row_[kWonCell] = turn.has_won;
  row_[kIsContestantCell] = turn.seat == contestant_seat_;
  std::ranges::move(own_cells, row_.begin() + kFirstOwnCell);
  table_.add(row_);
}

TrialLog::TrialLog(const Trial& trial, std::vector<std::string> contestants,
                   std::uint64_t fewest_games, bool has_mean, Results& results)
    : game_(*trial.game), contestants_(std::move(contestants)), has_mean_(has_mean) {
  if (trial.logs_games) {
    games_ = &results.table("games", game_.log_columns("strategy", has_mean), kLogRowsShown);
    games_->expect(fewest_games * contestants_.size());
  }
  // The number of turns isn't known yet, so this announces only one row for each game.
  if (trial.logs_moves)
    moves_.emplace(game_, results).table().expect(fewest_games * contestants_.size());
}

bool TrialLog::operator()(std::span<const std::uint64_t> records) {
  for (; !records.empty(); ++number_) {
    const std::span of_game = take(records, contestants_.size());
    if (games_ != nullptr) game_.log(number_, contestants_, of_game, has_mean_, *games_);
    for (std::size_t i = 0; moves_ && i < contestants_.size(); ++i) {
      const std::size_t words = take(records, 1).front();
      moves_->begin_game(number_, contestants_[i]);
      game_.log_moves(number_, of_game[i], take(records, words), *moves_);
    }
  }
  return true;
}

}  // namespace playout
