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
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "sim/sevens/vector/table-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// Writes the bits of a CardSet for each game. Those are its lanes' bytes, the lower ones reversed.
inline HWY_NOINLINE void store_sets(const LaneBytes& cards, std::uint64_t* sets) {
  constexpr hn::Rebind<std::uint8_t, decltype(kHalves)> kHalfOfBytes;
  HWY_ALIGN std::array<std::array<std::uint8_t, kBatch>, kLanes> bytes;
  for (int lane = 0; lane < kLanes; ++lane) {
    hn::Store(is_lower(lane) ? reverse_bits(cards[lane]) : cards[lane], kBytes, bytes[lane].data());
  }
  HWY_ALIGN std::array<std::uint16_t, kSuits * kBatch> suits_by_game;
  for (std::size_t first = 0; first < kBatch; first += kBatch / 2) {
    std::array<Halves, kSuits> suits;
    for (std::size_t suit = 0; suit < kSuits; ++suit) {
      suits[suit] = hn::PromoteTo(kHalves, hn::Load(kHalfOfBytes, &bytes[2 * suit][first])) |
                    hn::ShiftLeft<8>(hn::PromoteTo(
                        kHalves, hn::Load(kHalfOfBytes, &bytes[2 * suit + 1][first])));
    }
    hn::StoreInterleaved4(suits[0], suits[1], suits[2], suits[3], kHalves,
                          &suits_by_game[kSuits * first]);
  }
  std::memcpy(sets, suits_by_game.data(), sizeof suits_by_game);
}

/// What one seat's passes prove, in every game of a batch: see Position::lacks.
struct PassEvidence {
  LaneBytes lacks;
  /// The cards that were open at its latest pass, and at how many passes each has been.
  LaneBytes open_at_pass;
  LaneBytes passes_while_open;

  HWY_INLINE void start() {
    for (int lane = 0; lane < kLanes; ++lane) {
      lacks[lane] = open_at_pass[lane] = passes_while_open[lane] = hn::Zero(kBytes);
    }
  }

  /// `played` is zero in the games where the seat has just passed.
  PLAYOUT_INLINE_IF_NATIVE void add(Bytes played, const LaneBytes& open, int free_passes) {
    const auto passed = played == hn::Zero(kBytes);
    for (int lane = 0; lane < kLanes; ++lane) {
      Bytes proved = hn::IfThenElseZero(passed, open[lane]);
      if (free_passes > 0) {
        const Bytes passes =
            hn::IfThenElseZero(open[lane] == open_at_pass[lane], passes_while_open[lane]) +
            every_game(1);
        passes_while_open[lane] = hn::IfThenElse(passed, passes, passes_while_open[lane]);
        open_at_pass[lane] = hn::IfThenElse(passed, open[lane], open_at_pass[lane]);
        proved = hn::IfThenElseZero(every_game(free_passes) < passes, proved);
      }
      lacks[lane] = lacks[lane] | proved;
    }
  }
};

/// Adds up `Outcomes::turns`, `choices` and `decisions` for one batch.
struct TurnCounts {
  using Counts = std::array<std::uint16_t, kBatch>;

  /// Of the turn that is being taken.
  Bytes choices_now;
  Counts turns;
  Counts choices;
  Counts decisions;

  /// A named opening is a turn with one choice, which is taken before the others.
  void start(Rules rules) {
    turns.fill(rules.names_opening() ? 1 : 0);
    choices = turns;
    decisions.fill(0);
  }

  HWY_INLINE void begin_turn(Bytes playable_lanes, Bytes passes_left) {
    LaneChoice playable;
    playable.set(playable_lanes);
    const Bytes cards = playable.count();
    choices_now = cards + hn::Min(hn::Min(cards, passes_left), every_game(1));
  }

  /// `is_counted` is 0 or 1.
  HWY_INLINE void end_turn(Bytes is_counted) {
    add(is_counted, turns);
    add(choices_now & (hn::Zero(kBytes) - is_counted), choices);
    add(hn::Min(hn::SaturatedSub(choices_now, every_game(1)), is_counted), decisions);
  }

  void store(std::size_t first, Outcomes& outcomes) const {
    std::ranges::copy(turns, &outcomes.turns[first]);
    std::ranges::copy(choices, &outcomes.choices[first]);
    std::ranges::copy(decisions, &outcomes.decisions[first]);
  }

  static HWY_INLINE void add(Bytes more, Counts& counts) {
    HWY_ALIGN std::array<std::uint8_t, kBatch> bytes;
    hn::Store(more, kBytes, bytes.data());
    for (std::size_t i = 0; i < kBatch; ++i) counts[i] += bytes[i];
  }
};

/// By seat, and null for a seat that the Table plays itself.
using Choosers = std::array<const Chooser*, kMostPlayers>;

class PositionTables {
 public:
  static constexpr std::size_t kMostBatches = Chooser::kLargestBatch / kBatch;

  /// For up to `games` games at once.
  PositionTables(Rules rules, const Lineup& lineup, const Choosers& choosers, std::size_t games,
                 unsigned seats_with_pips)
      : seating_(rules, lineup, seats_with_pips),
        rules_(rules),
        choosers_(choosers),
        stride_(hwy::RoundUpTo(games, kBatch)),
        columns_(stride_),
        dealt_(kMostPlayers * stride_),
        has_choice_(stride_),
        batches_(std::make_unique_for_overwrite<Batches>(stride_ / kBatch)) {
    for (std::size_t i = 0; i < stride_ / kBatch; ++i) batches_[i].table.set_rules(rules);
  }

  /// Writes how the games ended from `first` on.
  HWY_NOINLINE void play(std::uint64_t seed, Games games, std::size_t first, Outcomes& outcomes) {
    games_ = games.count;
    counts_turns_ = outcomes.counts_turns;
    batches_in_play_ = hwy::DivCeil(games_, kBatch);
    std::array<Mover, kMostBatches> movers;
    for (std::size_t i = 0; i < batches_in_play_; ++i) {
      batches_[i].table.deal(seed, games[i * kBatch], games.stride);
      start(i);
      movers[i] = {this, i};
    }
    for (std::size_t i = 0; has_choosers_ && i < games_; ++i)
      columns_.seed[i] = position_seed(game_key(seed, games[i]));
    std::ranges::fill(columns_.passes_left, rules_.free_passes);

    const int first_seat = rules_.names_opening() ? 1 : 0;
    turn_ = first_seat - 1;
    if (rules_.has_pass_limit()) {
      play_out_with_limit(rules_, first_seat, movers, standings_, batches_in_play_);
    } else {
      play_out(rules_.players, first_seat, movers, standings_, batches_in_play_);
    }
    for (std::size_t i = 0; i < batches_in_play_; ++i) {
      batches_[i].table.store(standings_[i], first + i * kBatch, outcomes);
      if (counts_turns_) batches_[i].counts.store(first + i * kBatch, outcomes);
    }
  }

 private:
  /// In place of a move, where there is no choice: lays what can be laid.
  static constexpr std::uint8_t kForced = 0x80;

  struct Batch {
    Table table;
    std::array<PassEvidence, kMostPlayers> evidence;
    TurnCounts counts;
  };
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a std::vector would clear them all first
  using Batches = Batch[];

  /// One batch, as `play_out` sees it.
  struct Mover {
    PositionTables* tables;
    std::size_t batch;

    HWY_INLINE Bytes move(int seat) const { return tables->move(batch, seat); }
    HWY_INLINE void end_turn(int seat, Bytes is_counted) const {
      tables->batches_[batch].table.end_turn(seat, is_counted);
      if (tables->counts_turns_) tables->batches_[batch].counts.end_turn(is_counted);
    }
    HWY_INLINE void lay_down(int seat, Bytes is_out) const {
      tables->batches_[batch].table.lay_down(seat, is_out);
    }
  };

  std::size_t place(int seat, std::size_t batch) const { return seat * stride_ + batch * kBatch; }

  void start(std::size_t batch) {
    Table& table = batches_[batch].table;
    table.start(seating_, standings_[batch]);
    if (counts_turns_) batches_[batch].counts.start(rules_);
    for (int seat = 0; seat < rules_.players; ++seat) {
      batches_[batch].evidence[seat].start();
      if (choosers_[seat] != nullptr) store_sets(table.hand(seat), &dealt_[place(seat, batch)]);
    }
  }

  HWY_INLINE Bytes move(std::size_t batch, int seat) {
    if (batch == 0) ++turn_;
    if (batch == 0 && choosers_[seat] != nullptr) ask(seat);
    Table& table = batches_[batch].table;
    if (counts_turns_)
      batches_[batch].counts.begin_turn(table.playable(seat), passes_left(batch, seat));
    const Bytes played = choosers_[seat] == nullptr ? table.move(seat) : lay_chosen(batch, seat);
    if (has_choosers_ && !rules_.has_pass_limit())
      batches_[batch].evidence[seat].add(played, table.progress().open(), rules_.free_passes);
    return played;
  }

  /// How many more times the seat may choose to pass.
  HWY_INLINE Bytes passes_left(std::size_t batch, int seat) const {
    return rules_.has_pass_limit()
               ? hn::SaturatedSub(every_game(rules_.pass_limit), standings_[batch].passes[seat])
               : hn::LoadU(kBytes, &columns_.passes_left[place(seat, batch)]);
  }

  /// Writes out what the seat may know of one batch, and where it has a choice.
  HWY_NOINLINE void show(std::size_t batch, int seat) {
    Table& table = batches_[batch].table;
    LaneBytes laid = table.progress().open();
    for (Bytes& lane : laid) lane = hn::SaturatedSub(lane, every_game(1));
    if (rules_.has_pass_limit()) {
      const LaneBytes laid_down = transposed(table.laid_down());
      for (int lane = 0; lane < kLanes; ++lane) laid[lane] = laid[lane] | laid_down[lane];
    }
    LaneChoice playable;
    playable.set(table.playable(seat));
    Bytes moves = playable.count();
    store_sets(laid, &columns_.table[batch * kBatch]);

    const bool has_limit = rules_.has_pass_limit();
    const Bytes own_passes = passes_left(batch, seat);
    hn::StoreU(own_passes, kBytes, &columns_.passes_left[place(seat, batch)]);
    moves = moves + hn::Min(own_passes, every_game(1));
    Bytes has_choice = hn::Min(hn::SaturatedSub(moves, every_game(1)), every_game(1));
    if (has_limit)
      has_choice = hn::Min(has_choice, players_in(rules_, standings_[batch]) - every_game(1));
    for (int other = 0; other < rules_.players; ++other) {
      Bytes cards_left = standings_[batch].cards_left[other];
      has_choice = hn::Min(has_choice, cards_left);
      if (has_limit)
        cards_left = hn::AndNot(puts_out(rules_, standings_[batch].passes[other]), cards_left);
      const std::size_t at = place(other, batch);
      hn::StoreU(cards_left, kBytes, &columns_.hand_sizes[at]);
      hn::StoreU(standings_[batch].passes[other], kBytes, &columns_.passes[at]);
      // A lane that is full goes on to open a card past its end.
      LaneBytes lacks = batches_[batch].evidence[other].lacks;
      for (int lane = 0; lane < kLanes; ++lane) {
        lacks[lane] = lacks[lane] & every_game(is_short(lane, rules_.ace_high) ? 0x3F : 0x7F);
      }
      store_sets(lacks, &columns_.lacks[at]);
    }
    hn::StoreU(has_choice, kBytes, &has_choice_[batch * kBatch]);
  }

  HWY_NOINLINE void ask(int seat) {
    for (std::size_t batch = 0; batch < batches_in_play_; ++batch) show(batch, seat);
    const std::size_t padded = batches_in_play_ * kBatch;
    // Any named opening has been made.
    const std::uint64_t* const dealt = &dealt_[place(seat, 0)];
    for (std::size_t i = 0; i < padded; ++i) {
      const CardSet table(columns_.table[i]);
      const CardSet hand = CardSet(dealt[i]) - table;
      columns_.hand[i] = hand.bits();
      columns_.playable[i] = (hand & Rules{.ace_high = rules_.ace_high}.open_cards(table)).bits();
    }
    for (std::size_t i = 0; rules_.has_pass_limit() && i < padded; ++i) {
      columns_.playable[i] &= rules_.open_cards(CardSet(columns_.table[i])).bits();
    }

    Positions positions = columns_.positions(rules_, seat);
    positions.turn = turn_;
    for (std::size_t i = 0; i < games_; ++i) {
      columns_.games[positions.count] = static_cast<std::uint16_t>(i);
      positions.count += has_choice_[i];
    }
    std::ranges::fill(columns_.moves, kForced);
    // The games that only fill the last batch must end too, but no strategy may hear of them.
    for (std::size_t i = games_; i < padded; ++i) {
      if (has_choice_[i] != 0) columns_.moves[i] = lowest_bit(columns_.playable[i]);
    }
    if (positions.count > 0) choosers_[seat]->ask(positions);
  }

  PLAYOUT_INLINE_IF_NATIVE Bytes lay_chosen(std::size_t batch, int seat) {
    Table& table = batches_[batch].table;
    const Bytes moves = hn::LoadU(kBytes, &columns_.moves[batch * kBatch]);
    // A card's bit in a CardSet lies in the byte of its lane.
    alignas(16) static constexpr std::array<std::uint8_t, 16> kLaneBits = {1,  2,  4,  8,
                                                                           16, 32, 64, 128};
    const Bytes chosen = look_up(kLaneBits.data(), hn::ShiftRight<3>(moves) & every_game(15));
    const Bytes played =
        table.playable(seat) & (chosen | hn::VecFromMask(kBytes, moves == every_game(kForced)));
    table.progress().lay(played);
    std::uint8_t* const own_passes = &columns_.passes_left[place(seat, batch)];
    const Bytes passed = hn::IfThenElseZero(moves == every_game(boundary::kPass), every_game(1));
    hn::StoreU(hn::LoadU(kBytes, own_passes) - passed, kBytes, own_passes);
    return played;
  }

  std::array<Standings, kMostBatches> standings_;
  Seating seating_;
  Rules rules_;
  Choosers choosers_;
  /// There are none if a lineup is played here only to count its turns.
  bool has_choosers_ = choosers_ != Choosers{};
  bool counts_turns_ = false;
  std::size_t stride_;
  PositionColumns columns_;
  /// With a row for each seat.
  std::vector<std::uint64_t> dealt_;
  std::vector<std::uint8_t> has_choice_;
  std::unique_ptr<Batches> batches_;
  std::size_t games_ = 0;
  std::size_t batches_in_play_ = 0;
  int turn_ = 0;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
