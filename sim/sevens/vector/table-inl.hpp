// A lineup, seated at a batch of games. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_TABLE_INL
#undef PLAYOUT_VECTOR_TABLE_INL
#else
#define PLAYOUT_VECTOR_TABLE_INL
#endif

#include <algorithm>
#include <array>
#include <span>

#include "sim/sevens/vector/ranks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// Makes the compiler read from memory again what it has read before. With only 16 registers it
/// would otherwise keep copies of that on the stack.
HWY_INLINE void forget_reads() {
  if (HWY_ARCH_X86 && kBatch < 64) asm volatile("" ::: "memory");
}

/// The number of tables that take their turns side by side.
constexpr std::size_t kTables = 2;

/// A seat's ranking, with a table for each byte of its ranks, the lowest first.
struct SeatRanking {
  std::array<VectorRanking, 2> tables;
  int bytes = 0;

  bool is_uniform() const { return bytes == 0; }
};

/// A lineup, as a Table needs it.
struct Seating {
  /// `pips_wanted` has the form of `Outcomes::seats_with_pips`.
  HWY_NOINLINE Seating(Rules rules, const Lineup& lineup, unsigned pips_wanted)
      : seats_with_pips(pips_wanted) {
    for (int seat = 0; seat < rules.players; ++seat) {
      const Ranking* const ranking = lineup[seat]->ranking();
      rankings[seat].bytes = ranking == nullptr ? 0 : ranking->rank_bytes();
      for (int byte = 0; byte < rankings[seat].bytes; ++byte) {
        rankings[seat].tables[byte].assign(ranking, rules, byte);
      }
    }
  }

  std::array<SeatRanking, kMostPlayers> rankings;
  unsigned seats_with_pips;
};

/// Plays batch after batch. Once a batch is dealt, any number of lineups may play it.
class Table {
 public:
  HWY_NOINLINE void set_rules(Rules rules) {
    rules_ = rules;
    first_lanes_.set(rules, rules.names_opening() ? rules.starting_card() : rules.first_table());
    first_progress_.set(first_lanes_.open);
  }

  /// Deals the games from `first` on.
  HWY_NOINLINE void deal(std::uint64_t seed, std::uint64_t first, std::uint64_t stride) {
    keys_ = Keys(seed, {first, kBatch, stride});
    Places places;
    draw_places(keys_, kCards, places);
    deal_for_any_players(rules_, places, hands_, first_sizes_);
    const int words = kCards / rules_.players / SeatStream::kDrawsPerWord + 1;
    for (int number = 0; number < rules_.players; ++number) {
      Seat& seat = seats_[number];
      seat.hand = transposed(hands_[number]);
      seat.edges.set(seat.hand);
      words_[number].reset(seat_purpose(number), words);
      for (int lower = 0; rules_.opening == Opening::kLaid && lower < kLanes; lower += 2) {
        first_sizes_[number] =
            first_sizes_[number] - (hands_[number][lower] & every_game(kSevenBit));
      }
    }
    if (rules_.names_opening()) first_sizes_[0] = first_sizes_[0] - every_game(1);
  }

  /// Lays the starting card if the rules name one. The seating must last as long as the games.
  HWY_NOINLINE void start(const Seating& seating, Standings& standings) {
    seating_ = &seating;
    progress_ = first_progress_;
    if (rules_.has_pass_limit()) laid_down_.fill(hn::Zero(kBytes));
    for (int number = 0; number < rules_.players; ++number) {
      Seat& seat = seats_[number];
      const SeatRanking& ranking = seating.rankings[number];
      for (int byte = 0; byte < ranking.bytes; ++byte) {
        seat.ranks[byte].start(ranking.tables[byte], hands_[number], first_lanes_.open,
                               rules_.opening != Opening::kLaid);
      }
      seat.words_taken = seat.draws_left = 0;
      if (has_pips(number)) seat.last_counted = progress_;
      standings.passes[number] = hn::Zero(kBytes);
      standings.cards_left[number] = first_sizes_[number];
    }
    // That turn had no choice, but takes a draw all the same.
    if (rules_.names_opening() && seating.rankings[0].is_uniform()) {
      draw_below(*words_for_draw<1>(this, 0)[0], every_game(1), seats_[0].word);
    }
  }

  /// Lays a card of the seat's in every game of the first `kCount` tables where it can, and sets
  /// `played` to the bit of its lane, or to 0. The tables must have taken all their turns together.
  ///
  /// A turn is one long chain of instructions that wait for each other. So each step is done for
  /// all the tables before the next, which lets the processor overlap them.
  template <std::size_t kCount>
  static HWY_INLINE void move_together(Table* tables, int seat, Bytes* played) {
    const SeatRanking& ranking = tables->seating_->rankings[seat];
    ranking.is_uniform() ? move_uniformly<kCount>(tables, seat, played)
                         : move_by_rank<kCount>(tables, seat, ranking, played);
  }

  HWY_INLINE void end_turn(int seat, Bytes is_counted) {
    if (has_pips(seat))
      keep_where(is_counted, progress_.reached, seats_[seat].last_counted.reached);
  }

  HWY_INLINE void lay_down(int seat, Bytes is_out) {
    HWY_UNROLL(8)
    for (int depth = 0; depth < kLanes - 1; ++depth) {
      laid_down_[depth] = hn::OrAnd(laid_down_[depth], seats_[seat].hand[depth], is_out);
    }
    progress_.step_over(laid_down_);
  }

  /// Writes out the batch's games, which are over, from `first` on.
  HWY_NOINLINE void store(const Standings& standings, std::size_t first, Outcomes& outcomes) const {
    for (int seat = 0; seat < rules_.players; ++seat) {
      hn::StoreU(standings.cards_left[seat], kBytes, &outcomes.cards_left[seat][first]);
      hn::StoreU(standings.passes[seat], kBytes, &outcomes.passes[seat][first]);
      if (!has_pips(seat)) continue;
      const auto has_won = standings.cards_left[seat] == hn::Zero(kBytes);
      const LaneBytes reached = seats_[seat].last_counted.open();
      HWY_ALIGN std::array<std::array<std::uint8_t, kBatch>, 2> halves;
      for (int half = 0; half < 2; ++half) {
        hn::Store(hn::IfThenZeroElse(has_won, pips_in(hands_[seat], reached, 2 * half)), kBytes,
                  halves[half].data());
      }
      std::uint16_t* const pips = &outcomes.pips_left[seat][first];
      for (std::size_t i = 0; i < kBatch; ++i) pips[i] = halves[0][i] + halves[1][i];
    }
  }

  /// The rest is for seats whose moves are chosen outside this class.
  const LaneBytes& hand(int seat) const { return hands_[seat]; }
  HWY_INLINE Bytes playable(int seat) const { return progress_.playable(seats_[seat].edges); }
  Progress& progress() { return progress_; }
  /// Under a pass limit, the cards of those who are out.
  const Planes& laid_down() const { return laid_down_; }

 private:
  struct alignas(64) Seat {
    HandEdges edges;
    /// For a uniform seat: what is left of its latest random word.
    BatchWord word;
    int words_taken = 0;
    int draws_left = 0;
    /// For a seat with a ranking: one for each byte of its ranks.
    std::array<RankedHand, 2> ranks;
    Planes hand;
    /// The table after the seat's last turn that counted.
    Progress last_counted;
  };

  bool has_pips(int seat) const { return (seating_->seats_with_pips >> seat & 1) != 0; }

  /// The first table counts the draws for all.
  template <std::size_t kCount>
  static HWY_INLINE std::array<const BatchWord*, kCount> words_for_draw(Table* tables, int seat) {
    Seat& first = tables->seats_[seat];
    std::array<const BatchWord*, kCount> words;
    for (std::size_t i = 0; i < kCount; ++i) words[i] = &tables[i].seats_[seat].word;
    if (first.draws_left-- > 0) return words;
    const int number = first.words_taken++;
    first.draws_left = SeatStream::kDrawsPerWord - 1;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kCount; ++i)
      words[i] = &tables[i].words_[seat].word(tables[i].keys_, number);
    return words;
  }

  template <std::size_t kCount>
  static PLAYOUT_INLINE_IF_NATIVE void move_uniformly(Table* tables, int seat, Bytes* played) {
    const auto words = words_for_draw<kCount>(tables, seat);
    std::array<LaneChoice, kCount> choices;
    std::array<Bytes, kCount> draws;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kCount; ++i) {
      choices[i].set(tables[i].playable(seat));
      draws[i] = choices[i].count();
      forget_reads();
    }
    // A bound of 0 would give 0 as one of 1 does, but not leave the fraction as it is.
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kCount; ++i) {
      draws[i] =
          draw_below(*words[i], hn::Max(draws[i], every_game(1)), tables[i].seats_[seat].word);
    }
    forget_reads();
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kCount; ++i) {
      const Bytes lane = choices[i].nth(draws[i]);
      tables[i].progress_.lay(lane);
      played[i] = lane;
    }
    forget_reads();
  }

  template <std::size_t kCount>
  static PLAYOUT_INLINE_IF_NATIVE void move_by_rank(Table* tables, int seat,
                                                    const SeatRanking& ranking, Bytes* played) {
    std::array<Bytes, kCount> lanes;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kCount; ++i) lanes[i] = tables[i].playable(seat);
    int byte = ranking.bytes;
    do {
      --byte;
      HWY_UNROLL(8)
      for (int bit = 7; bit >= 0; --bit) {
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < kCount; ++i)
          lanes[i] = tables[i].seats_[seat].ranks[byte].narrowed(lanes[i], bit);
      }
    } while (byte > 0);
    forget_reads();
    std::array<Bytes, kCount> cards_left;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kCount; ++i) {
      lanes[i] = played[i] = lanes[i] & (hn::Zero(kBytes) - lanes[i]);
      tables[i].progress_.lay(lanes[i]);
      cards_left[i] = RankedHand::cards_left_in(lanes[i], tables[i].seats_[seat].hand,
                                                tables[i].progress_, ranking.tables[0]);
    }
    do {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < kCount; ++i) {
        tables[i].seats_[seat].ranks[byte].set_rank(
            lanes[i], ranking.tables[byte].rank_of_later(cards_left[i]));
      }
    } while (++byte < ranking.bytes);
    forget_reads();
  }

  Progress progress_;
  std::array<Seat, kMostPlayers> seats_;
  Planes laid_down_;
  std::array<KeptWords, kMostPlayers> words_;
  Keys keys_;
  BatchHands hands_;
  SeatBytes first_sizes_;
  Lanes first_lanes_;
  Progress first_progress_;
  const Seating* seating_ = nullptr;
  Rules rules_;
};

/// Overloads `move_each` of turns-inl.hpp. All the tables take part.
HWY_INLINE void move_each(std::array<Table, kTables>& tables, std::size_t /*count*/, int seat,
                          std::array<Bytes, kTables>& played) {
  Table::move_together<kTables>(tables.data(), seat, played.data());
}

/// Plays from `first_seat` on, for the first rounds, in which nobody can win yet. They need less
/// counting than `play_out` does. There must be no pass limit.
HWY_INLINE void play_safe_rounds(Rules rules, int first_seat, std::array<Table, kTables>& tables,
                                 std::array<Standings, kTables>& standings) {
  const int players = rules.players;
  const int most_laid = rules.first_table().size() + (rules.names_opening() ? 1 : 0);
  const int rounds = std::max(0, kCards / players - most_laid - 1);
  for (int turns = rounds * players, seat = first_seat; turns > 0; --turns) {
    std::array<Bytes, kTables> played;
    move_each(tables, kTables, seat, played);
    // Until this loop ends, `passes` counts the cards played.
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kTables; ++i) {
      standings[i].passes[seat] = standings[i].passes[seat] + hn::Min(played[i], every_game(1));
    }
    seat = seat + 1 == players ? 0 : seat + 1;
  }
  for (std::size_t i = 0; i < kTables; ++i) {
    for (int seat = 0; seat < players; ++seat) {
      const Bytes cards_played = standings[i].passes[seat];
      standings[i].cards_left[seat] = standings[i].cards_left[seat] - cards_played;
      standings[i].passes[seat] = every_game(rounds) - cards_played;
      tables[i].end_turn(seat, every_game(1));
    }
  }
}

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
