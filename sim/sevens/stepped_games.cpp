#include "sim/sevens/stepped_games.hpp"

#include <algorithm>
#include <stdexcept>

namespace playout::sevens {

/// One player that serves many games.
struct SteppedGames::SharedPlayer {
  /// Stands for the shared player in one game.
  class Proxy : public Player {
   public:
    explicit Proxy(SharedPlayer& shared) : shared_(shared) {}

    void begin_game(const View& /*view*/, SeatStream& luck) override {
      earlier_.clear();
      first_luck_ = luck;
      shared_.serves = nullptr;
    }

    Move choose(const View& view, SeatStream& luck) override {
      if (std::exchange(shared_.serves, this) != this) {
        SeatStream again = first_luck_;
        shared_.player->begin_game(earlier_.empty() ? view : recalled(0, view), again);
        for (std::size_t i = 0; i < earlier_.size(); ++i) {
          shared_.player->choose(recalled(i, view), again);
        }
      }
      earlier_.push_back(view);
      return shared_.player->choose(view, luck);
    }

   private:
    /// An earlier view, with its history pointing to where the moves are stored now.
    View recalled(std::size_t turn, const View& now) const {
      View view = earlier_[turn];
      view.history = now.history.first(view.history.size());
      return view;
    }

    SharedPlayer& shared_;
    std::vector<View> earlier_;
    SeatStream first_luck_;
  };

  std::unique_ptr<Player> player;
  const Proxy* serves = nullptr;
};

SteppedGames::SteppedGames(Rules rules, std::span<const Progress> tables,
                           std::vector<Opponent> opponents)
    : rules_(rules),
      opponents_(std::move(opponents)),
      shared_(opponents_.size() * rules.players),
      tables_(tables.size()) {
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Table& table = tables_[i];
    table.seed = tables[i].seed;
    start(table, tables[i].number);
    for (const Move move : tables[i].history) replay(table, move);
    table.has_stepped = tables[i].has_stepped;
  }
  play_on();
}

void SteppedGames::step(std::span<const Move> moves) {
  for (std::size_t i = 0; i < tables_.size(); ++i) {
    Table& table = tables_[i];
    if (table.is_over()) {
      start(table, table.number + tables_.size());
      continue;
    }
    table.has_stepped = true;
    if (!table.game.is_over()) apply(table, moves[i]);
  }
  play_on();
}

void SteppedGames::start(Table& table, std::uint64_t number) {
  const std::uint64_t key = game_key(table.seed, number);
  const auto agent = static_cast<int>(number % rules_.players);
  // A player keeps its seat for life.
  if (agent != table.agent) table.players = {};
  table.number = number;
  table.agent = agent;
  table.game = Game(rules_, deal(rules_, key));
  table.position_seed = position_seed(key);
  table.has_stepped = false;
  table.history.clear();
  table.has_begun = {};
  for (int seat = 0; seat < rules_.players; ++seat) {
    table.evidence[seat] = {};
    table.luck[seat] = {key, seat_purpose(seat)};
  }
}

void SteppedGames::apply(Table& table, Move move) const {
  Game& game = table.game;
  table.history.push_back(move);
  if (move) {
    game.play(*move);
    return;
  }
  table.evidence[game.seat()].add(rules_.open_cards(game.table()), rules_);
  game.playable().empty() ? pass_by_force(game, table.luck[game.seat()]) : game.pass();
}

/// An opponent is asked so that its random stream and its memory advance, but its answer is not
/// used.
void SteppedGames::replay(Table& table, Move move) {
  const Game& game = table.game;
  if (game.is_over() || !(move ? game.playable().contains(*move) : game.may_pass()))
    throw std::invalid_argument("a saved game has a move that is not legal");
  if (game.seat() != table.agent && !game.playable().empty()) {
    const int opponent = opponent_to_move(table);
    const Strategy& strategy = opponents_[opponent].strategy;
    if (strategy.kind() == Strategy::Kind::kPlayer) {
      ask_player(table, opponent);
    } else if (strategy.kind() != Strategy::Kind::kPosition) {
      choose_by_ranking(game, strategy.ranking(), table.luck[game.seat()]);
    }
  }
  apply(table, move);
}

int SteppedGames::opponent_to_move(const Table& table) const {
  const int opponent = table.game.seat() - table.agent - 1;
  return opponent < 0 ? opponent + rules_.players : opponent;
}

void SteppedGames::play_on() {
  // By opponent, and then by seat. A table whose agent is out goes round until its game is over.
  std::vector<std::vector<Table*>> waiting(shared_.size());
  const auto play = [&](Table& table) {
    if (!play_opponents(table)) return;
    waiting[opponent_to_move(table) * rules_.players + table.game.seat()].push_back(&table);
  };
  for (Table& table : tables_) play(table);
  const auto has_any = [](const std::vector<Table*>& group) { return !group.empty(); };
  for (auto next = waiting.begin();
       (next = std::ranges::find_if(waiting, has_any)) != waiting.end();) {
    const auto group = static_cast<std::size_t>(next - waiting.begin());
    const std::vector<Table*> asked = std::exchange(*next, {});
    for (std::span rest(asked); !rest.empty();) {
      const auto batch = rest.first(std::min(rest.size(), Chooser::kLargestBatch));
      ask_chooser(batch, opponents_[group / rules_.players].strategy.chooser(),
                  static_cast<int>(group % rules_.players));
      for (Table* const table : batch) play(*table);
      rest = rest.subspan(batch.size());
    }
  }
}

bool SteppedGames::play_opponents(Table& table) {
  for (const Game& game = table.game;
       !game.is_over() && (game.seat() != table.agent || game.is_out(table.agent));) {
    const CardSet playable = game.playable();
    if (playable.empty()) {
      apply(table, std::nullopt);
      continue;
    }
    const int opponent = opponent_to_move(table);
    const Strategy& strategy = opponents_[opponent].strategy;
    if (strategy.kind() == Strategy::Kind::kPlayer) {
      apply(table, ask_player(table, opponent));
    } else if (strategy.kind() != Strategy::Kind::kPosition) {
      apply(table, choose_by_ranking(game, strategy.ranking(), table.luck[game.seat()]));
    } else if (playable == playable.first() && !game.may_pass()) {
      apply(table, playable.first());
    } else {
      return true;
    }
  }
  return false;
}

Move SteppedGames::ask_player(Table& table, int opponent) {
  const int seat = table.game.seat();
  const auto& [strategy, shares_players] = opponents_[opponent];
  std::unique_ptr<Player>& player = table.players[opponent];
  if (!player && shares_players) {
    std::shared_ptr<SharedPlayer>& shared = shared_[opponent * rules_.players + seat];
    if (!shared)
      shared = std::make_shared<SharedPlayer>(SharedPlayer{(*strategy.player_factory())()});
    player = std::make_unique<SharedPlayer::Proxy>(*shared);
  }
  if (!player) player = (*strategy.player_factory())();
  const View view = view_of(table.game, table.history);
  if (!std::exchange(table.has_begun[opponent], true)) player->begin_game(view, table.luck[seat]);
  return player->choose(view, table.luck[seat]);
}

void SteppedGames::ask_chooser(std::span<Table* const> waiting, const Chooser& chooser, int seat) {
  PositionColumns columns(waiting.size());
  Positions positions = columns.positions(rules_, seat);
  for (const Table* const table : waiting) {
    const Game& game = table->game;
    const std::size_t i = positions.count++;
    columns.games[i] = static_cast<std::uint16_t>(i);
    columns.hand[i] = game.hand(seat).bits();
    columns.table[i] = game.table().bits();
    columns.playable[i] = game.playable().bits();
    columns.seed[i] = static_cast<std::uint32_t>(
        boundary::luck_of(table->position_seed, static_cast<int>(table->history.size())));
    columns.passes_left[seat * waiting.size() + i] = game.may_pass() ? game.free_passes_left() : 0;
    for (int other = 0; other < rules_.players; ++other) {
      const std::size_t at = other * waiting.size() + i;
      columns.hand_sizes[at] = game.cards_held(other);
      columns.passes[at] = game.passes(other);
      columns.lacks[at] = table->evidence[other].lacks().bits();
    }
  }
  chooser.ask(positions);
  for (std::size_t i = 0; i < waiting.size(); ++i) apply(*waiting[i], move_from(columns.moves[i]));
}

}  // namespace playout::sevens
