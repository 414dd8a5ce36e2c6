// Batches of games in which some seats have position strategies. All the batches take each turn
// together, so that a strategy is asked once about them all. Highway compiles this once for each
// target.
#if defined(PLAYOUT_VECTOR_POSITIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_POSITIONS_INL
#undef PLAYOUT_VECTOR_POSITIONS_INL
#else
#define PLAYOUT_VECTOR_POSITIONS_INL
#endif

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "sim/sevens/vector/counts-inl.hpp"
#include "sim/sevens/vector/sets-inl.hpp"
#include "sim/sevens/vector/table-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// By seat, and null for a seat that the Table plays itself.
using Choosers = std::array<const Chooser*, kMostPlayers>;

class PositionTables {
 public:
  /// For up to `games` games at once.
  PositionTables(Rules rules, const Lineup& lineup, const Choosers& choosers, std::size_t games,
                 unsigned seats_with_pips)
      : seating_(rules, lineup, seats_with_pips),
        rules_(rules),
        choosers_(choosers),
        stride_(hwy::RoundUpTo(games, kTables * kBatch)),
        columns_(stride_),
        dealt_(rules.players * stride_),
        at_passes_(rules.free_passes > 0 ? rules.players * stride_ / kSetsInVector : 0),
        tables_(std::make_unique_for_overwrite<Tables>(stride_ / kBatch)) {
    for (std::size_t i = 0; i < stride_ / kBatch; ++i) tables_[i].set_rules(rules);
  }

  /// Writes how the games ended from `first` on.
  HWY_NOINLINE void play(std::uint64_t seed, Games games, std::size_t first, Outcomes& outcomes) {
    games_ = games.count;
    batches_ = hwy::RoundUpTo(games_, kTables * kBatch) / kBatch;
    counts_.resize(outcomes.counts_turns ? batches_ : 0);
    std::array<Mover, kMostBatches> movers;
    for (std::size_t i = 0; i < batches_; ++i) {
      tables_[i].deal(seed, games[i * kBatch], games.stride);
      tables_[i].start(seating_, standings_[i]);
      for (int seat = 0; seat < rules_.players; ++seat) {
        if (choosers_[seat] != nullptr) store_sets(tables_[i].hand(seat), &dealt_[place(seat, i)]);
      }
      if (!counts_.empty()) counts_[i].start(rules_);
      movers[i] = {this, i};
    }
    for (std::size_t i = 0; has_choosers_ && i < games_; ++i)
      columns_.seed[i] = position_seed(game_key(seed, games[i]));
    const CardSet table = rules_.names_opening() ? rules_.starting_card() : rules_.first_table();
    std::ranges::fill(columns_.table, table.bits());
    std::fill_n(columns_.lacks.begin(), rules_.players * stride_, 0);
    for (OpenAtPasses& seen : at_passes_) seen.counts = hn::Zero(kBytes);
    std::ranges::fill(columns_.passes_left, rules_.free_passes);

    const int first_seat = rules_.names_opening() ? 1 : 0;
    turn_ = first_seat;
    if (rules_.has_pass_limit()) {
      play_out_with_limit(rules_, first_seat, movers, standings_, batches_);
    } else {
      play_out(rules_.players, first_seat, movers, standings_, batches_);
    }
    for (std::size_t i = 0; i < batches_; ++i) {
      tables_[i].store(standings_[i], first + i * kBatch, outcomes);
      if (!counts_.empty()) counts_[i].store(first + i * kBatch, outcomes);
    }
  }

 private:
  static constexpr std::size_t kMostBatches = Chooser::kLargestBatch / kBatch;
  /// Stands for the move in a game that has no choice: any playable card is laid.
  static constexpr std::uint8_t kForced = 0x80;

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a std::vector would clear them all first
  using Tables = Table[];

  /// One batch, as `play_out` sees it. The first batch's move makes the moves of all.
  struct Mover {
    PositionTables* all;
    std::size_t batch;

    HWY_INLINE Bytes move(int seat) const {
      if (batch == 0) all->take_turn(seat);
      return all->played_[batch];
    }
    HWY_INLINE void end_turn(int seat, Bytes is_counted) const {
      all->tables_[batch].end_turn(seat, is_counted);
      if (!all->counts_.empty()) all->counts_[batch].end_turn(is_counted);
    }
    HWY_INLINE void lay_down(int seat, Bytes is_out) const {
      all->tables_[batch].lay_down(seat, is_out);
    }
  };

  std::size_t place(int seat, std::size_t batch) const { return seat * stride_ + batch * kBatch; }

  /// How many more times the seat may choose to pass.
  HWY_INLINE Bytes passes_left(std::size_t batch, int seat) const {
    return rules_.has_pass_limit()
               ? hn::SaturatedSub(every_game(rules_.pass_limit), standings_[batch].passes[seat])
               : hn::LoadU(kBytes, &columns_.passes_left[place(seat, batch)]);
  }

  HWY_NOINLINE void take_turn(int seat) {
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      counts_[i].begin_turn(tables_[i].playable(seat), passes_left(i, seat));
    }
    if (choosers_[seat] != nullptr) {
      ask(seat);
      for (std::size_t i = 0; i < batches_; ++i) played_[i] = lay_chosen(i, seat);
    } else {
      for (std::size_t i = 0; i < batches_; i += kTables) {
        Table::move_together<kTables>(&tables_[i], seat, &played_[i]);
      }
    }
    ++turn_;
    if (!has_choosers_ || rules_.has_pass_limit()) return;
    follow_turn(rules_, reinterpret_cast<const std::uint8_t*>(played_.data()), batches_ * kBatch,
                columns_.table.data(), &columns_.lacks[place(seat, 0)],
                at_passes_.empty() ? nullptr : &at_passes_[place(seat, 0) / kSetsInVector]);
  }

  /// Under a pass limit, the table also gets the hands of the seats that are out, so it can't be
  /// followed move by move.
  HWY_NOINLINE void show_table(std::size_t batch) {
    Table& table = tables_[batch];
    LaneBytes laid = table.progress().open();
    const LaneBytes laid_down = transposed(table.laid_down());
    for (int lane = 0; lane < kLanes; ++lane) {
      laid[lane] = hn::SaturatedSub(laid[lane], every_game(1)) | laid_down[lane];
    }
    store_sets(laid, &columns_.table[batch * kBatch]);
  }

  /// Writes out the hand sizes and passes of one batch. Returns the number of playable cards in the
  /// games where the seat has a choice, and 0 in the others.
  PLAYOUT_INLINE_IF_NATIVE Bytes show_standings(std::size_t batch, int seat) {
    const Standings& standings = standings_[batch];
    LaneChoice playable;
    playable.set(tables_[batch].playable(seat));
    const Bytes cards = playable.count();
    const Bytes own_passes = passes_left(batch, seat);
    hn::StoreU(own_passes, kBytes, &columns_.passes_left[place(seat, batch)]);
    Bytes has_choice = hn::SaturatedSub(cards + hn::Min(own_passes, every_game(1)), every_game(1));
    const bool has_limit = rules_.has_pass_limit();
    if (has_limit) has_choice = hn::Min(has_choice, players_in(rules_, standings) - every_game(1));
    for (int other = 0; other < rules_.players; ++other) {
      Bytes cards_left = standings.cards_left[other];
      has_choice = hn::Min(has_choice, cards_left);
      if (has_limit) cards_left = hn::AndNot(puts_out(rules_, standings.passes[other]), cards_left);
      hn::StoreU(cards_left, kBytes, &columns_.hand_sizes[place(other, batch)]);
      hn::StoreU(standings.passes[other], kBytes, &columns_.passes[place(other, batch)]);
    }
    return hn::IfThenZeroElse(has_choice == hn::Zero(kBytes), cards);
  }

  HWY_NOINLINE void ask(int seat) {
    HWY_ALIGN std::array<std::uint8_t, Chooser::kLargestBatch> choices;
    for (std::size_t batch = 0; batch < batches_; ++batch) {
      if (rules_.has_pass_limit()) show_table(batch);
      hn::Store(show_standings(batch, seat), kBytes, &choices[batch * kBatch]);
    }
    const std::size_t padded = batches_ * kBatch;
    store_hands(rules_, &dealt_[place(seat, 0)], padded, columns_);

    Positions positions = columns_.positions(rules_, seat);
    positions.turn = turn_;
    std::ranges::fill(columns_.moves, kForced);
    // The games that only fill the last batches must end too, but no strategy may hear of them.
    for (std::size_t i = games_; i < padded; ++i) {
      if (std::exchange(choices[i], 0) != 0) columns_.moves[i] = lowest_bit(columns_.playable[i]);
    }
    positions.count = list_games(choices.data(), padded, columns_.games.data());
    if (positions.count > 0) choosers_[seat]->ask(positions);
  }

  PLAYOUT_INLINE_IF_NATIVE Bytes lay_chosen(std::size_t batch, int seat) {
    Table& table = tables_[batch];
    const Bytes moves = hn::LoadU(kBytes, &columns_.moves[batch * kBatch]);
    // A card's bit in a CardSet lies in the byte of its lane.
    const Bytes chosen = look_up(kLaneBits.data(), hn::ShiftRight<3>(moves) & every_game(7));
    const auto passes = moves == every_game(boundary::kPass);
    const Bytes lanes = by_top_bit(moves, every_game(0xFF), chosen);
    const Bytes played = hn::IfThenZeroElse(passes, table.playable(seat) & lanes);
    table.progress().lay(played);
    std::uint8_t* const own_passes = &columns_.passes_left[place(seat, batch)];
    const Bytes passed = hn::IfThenElseZero(passes, every_game(1));
    hn::StoreU(hn::LoadU(kBytes, own_passes) - passed, kBytes, own_passes);
    return played;
  }

  std::array<Standings, kMostBatches> standings_;
  /// The lane of each game's latest move. `follow_turn` reads a little past the last batch.
  std::array<Bytes, kMostBatches + 1> played_{};
  Seating seating_;
  Rules rules_;
  Choosers choosers_;
  /// There are none if a lineup is played here only to count its turns.
  bool has_choosers_ = choosers_ != Choosers{};
  std::size_t stride_;
  PositionColumns columns_;
  /// These two have a row for each seat.
  std::vector<std::uint64_t> dealt_;
  std::vector<OpenAtPasses> at_passes_;
  /// Empty unless the caller wants turns counted.
  std::vector<TurnCounts> counts_;
  std::unique_ptr<Tables> tables_;
  std::size_t games_ = 0;
  std::size_t batches_ = 0;
  int turn_ = 0;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
