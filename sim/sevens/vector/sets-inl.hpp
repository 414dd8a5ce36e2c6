// Fills in the arrays that position strategies see. A CardSet takes 64 bits for each game, and each
// of its bytes is one lane. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_SETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_SETS_INL
#undef PLAYOUT_VECTOR_SETS_INL
#else
#define PLAYOUT_VECTOR_SETS_INL
#endif

#include <array>
#include <bit>
#include <cstring>

#include "sim/sevens/vector/ranks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

constexpr std::size_t kSetsInVector = hn::MaxLanes(kLongs);

alignas(16) constexpr std::array<std::uint8_t, 16> kLaneBits = {1, 2, 4, 8, 16, 32, 64, 128,
                                                                1, 2, 4, 8, 16, 32, 64, 128};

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

/// The sevens, and the neighbours of the cards on the `table`. Some may be outside the deck.
HWY_INLINE Longs next_to(Longs table) {
  return hn::Or3(hn::Set(kLongs, all_sevens().bits()), table + table, hn::ShiftRight<1>(table));
}

/// Fills in the hand and the playable cards of a seat, given the tables and the cards `dealt`.
inline HWY_NOINLINE void store_hands(Rules rules, const std::uint64_t* dealt, std::size_t games,
                                     PositionColumns& columns) {
  const std::uint64_t* const tables = columns.table.data();
  std::uint64_t* const hands = columns.hand.data();
  std::uint64_t* const playable = columns.playable.data();
  for (std::size_t i = 0; i < games; i += kSetsInVector) {
    const Longs table = hn::LoadU(kLongs, tables + i);
    const Longs hand = hn::AndNot(table, hn::LoadU(kLongs, dealt + i));
    hn::StoreU(hand, kLongs, hands + i);
    hn::StoreU(hand & next_to(table), kLongs, playable + i);
  }
  for (std::size_t i = 0; rules.has_pass_limit() && i < games; ++i) {
    playable[i] &= rules.open_cards(CardSet(tables[i])).bits();
  }
}

/// For a seat that has free passes: the card that was open in each lane at its latest pass, and at
/// how many of its passes that card was open.
struct alignas(kBatch) OpenAtPasses {
  Bytes cards;
  Bytes counts;
};

/// Updates the `tables`, and a seat's `lacks`, after a turn of that seat. There must be no pass
/// limit. `played` has the bit of the lane in which each game moved, or 0 for a pass, and 16 bytes
/// to spare. `at_passes` is used only if the rules give free passes.
inline HWY_NOINLINE void follow_turn(Rules rules, const std::uint8_t* played, std::size_t games,
                                     std::uint64_t* tables, std::uint64_t* lacks,
                                     OpenAtPasses* at_passes) {
  const Longs deck = hn::Set(kLongs, rules.deck().bits());
  const Bytes game_of_byte = hn::ShiftRight<3>(hn::Iota(kBytes, 0));
  const Bytes lane_bits = hn::LoadDup128(kBytes, kLaneBits.data());
  for (std::size_t i = 0; i < games; i += kSetsInVector) {
    const Bytes moves = look_up(played + i, game_of_byte);
    const Longs table = hn::LoadU(kLongs, tables + i);
    const Longs open = hn::AndNot(table, next_to(table) & deck);
    const Bytes open_bytes = hn::BitCast(kBytes, open);
    const Bytes card = hn::IfThenElseZero(hn::TestBit(moves, lane_bits), open_bytes);
    hn::StoreU(table | hn::BitCast(kLongs, card), kLongs, tables + i);

    const auto passed = moves == hn::Zero(kBytes);
    Bytes proved = hn::IfThenElseZero(passed, open_bytes);
    if (rules.free_passes > 0) {
      auto& [cards, counts] = at_passes[i / kSetsInVector];
      const Bytes count = hn::IfThenElseZero(open_bytes == cards, counts) + every_game(1);
      counts = hn::IfThenElse(passed, count, counts);
      cards = hn::IfThenElse(passed, open_bytes, cards);
      proved = hn::IfThenElseZero(every_game(rules.free_passes) < count, proved);
    }
    hn::StoreU(hn::LoadU(kLongs, lacks + i) | hn::BitCast(kLongs, proved), kLongs, lacks + i);
  }
}

/// For each byte, the numbers of the bits that it has set.
alignas(16) constexpr auto kBitsOfByte = [] {
  std::array<std::array<std::uint16_t, 8>, 256> bits{};
  for (unsigned byte = 0; byte < bits.size(); ++byte) {
    int count = 0;
    for (unsigned rest = byte; rest != 0; rest &= rest - 1) {
      bits[byte][count++] = std::countr_zero(rest);
    }
  }
  return bits;
}();

/// Lists the games whose `choices` are not 0, and returns how many there are. It may write 8
/// entries more. Games with equally many choices come together, so that the processor can predict
/// where a strategy's loop over the playable cards ends.
inline HWY_NOINLINE std::size_t list_games(const std::uint8_t* choices, std::size_t games,
                                           std::uint16_t* list) {
  constexpr hn::Full128<std::uint16_t> kEight;
  // One choice shares a group with two, and more than five are too rare to need their own.
  constexpr int kFewest = 2;
  constexpr int kMost = 5;
  std::size_t count = 0;
  for (int group = kFewest; group <= kMost; ++group) {
    for (std::size_t first = 0; first < games; first += kBatch) {
      const Bytes cards = hn::Load(kBytes, choices + first);
      const Bytes groups = hn::Min(hn::Max(cards, every_game(kFewest)), every_game(kMost));
      const auto is_in = hn::AndNot(cards == hn::Zero(kBytes), groups == every_game(group));
      std::array<std::uint8_t, 8> bytes;
      hn::StoreMaskBits(kBytes, is_in, bytes.data());
      auto game = hn::Set(kEight, static_cast<std::uint16_t>(first));
      for (std::size_t i = 0; i < kBatch / 8; ++i, game = game + hn::Set(kEight, 8)) {
        hn::StoreU(game + hn::Load(kEight, kBitsOfByte[bytes[i]].data()), kEight, list + count);
        count += hwy::PopCount(bytes[i]);
      }
    }
  }
  return count;
}

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
