#include "sim/sevens/lookahead/reported_position.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "sim/sevens/lookahead/hidden_hands.hpp"
#include "sim/sevens/lookahead/likely_deals.hpp"
#include "sim/sevens/notation.hpp"

namespace playout::sevens {
namespace {

Card inward_from(Card card) {
  return {card.suit(), card.value() + (card.value() < kSeven ? 1 : -1)};
}

std::string why_closed(Card card, Rules rules, CardSet table) {
  if (rules.must_open(table)) return "the game must open with " + to_string(rules.starting_card());
  return to_string(inward_from(card)) + " is not on the table";
}

int largest_hand(Rules rules) { return (kCards + rules.players - 1) / rules.players; }

/// Fills in the sizes of the other hands, given in playing order after the player.
void set_hand_sizes(const std::vector<int>& sizes, View& view) {
  const int players = view.rules.players;
  if (std::ssize(sizes) != players - 1) {
    throw InputError(fmt::format("{} hand sizes are given, but there are {} other players",
                                 sizes.size(), players - 1));
  }
  const int hidden = kCards - (view.table | view.hand).size();
  const int total = std::accumulate(sizes.begin(), sizes.end(), 0);
  if (total != hidden) {
    throw InputError(
        fmt::format("the hand sizes add up to {}, but {} cards are hidden", total, hidden));
  }
  for (int other = 0; other < players - 1; ++other) {
    view.hand_sizes[(view.seat + 1 + other) % players] = sizes[other];
  }
}

void finish(View& view) {
  if (view.hand.empty()) throw InputError("your hand is empty, so the game is over");
  view.hand_sizes[view.seat] = view.hand.size();
  view.playable = view.hand & view.rules.open_cards(view.table);
  view.may_pass =
      view.playable.empty() || (view.free_passes_left > 0 && !view.rules.must_open(view.table));
}

void check_table(const ReportedPosition& reported) {
  const Rules rules = reported.rules;
  for (const Card card : reported.table) {
    if (reported.hand.contains(card)) {
      throw InputError(to_string(card) + " is both in your hand and on the table");
    }
    if (card.value() != kSeven && !reported.table.contains(inward_from(card))) {
      throw InputError(fmt::format("{} can't be on the table without {}", to_string(card),
                                   to_string(inward_from(card))));
    }
  }
  if (rules.names_opening() && !reported.table.contains(rules.starting_card())) {
    throw InputError(to_string(rules.starting_card()) + " opens the game, but is not on the table");
  }
}

View view_of_table(const ReportedPosition& reported) {
  check_table(reported);
  View view{.rules = reported.rules,
            .hand = reported.hand,
            .table = reported.table,
            .free_passes_left = reported.rules.free_passes};
  finish(view);

  const int others = view.rules.players - 1;
  const int hidden = kCards - (view.table | view.hand).size();
  std::vector<int> even(others);
  for (int other = 0; other < others; ++other) even[other] = (hidden + others - 1 - other) / others;
  set_hand_sizes(reported.hand_sizes.empty() ? even : reported.hand_sizes, view);
  for (int seat = 0; seat <= others; ++seat) {
    if (view.hand_sizes[seat] == 0) throw InputError("a player has no cards, so the game is over");
    if (view.hand_sizes[seat] <= largest_hand(view.rules)) continue;
    throw InputError(fmt::format("{} would hold {} cards, but {} players are dealt {} at most",
                                 seat == view.seat ? "you" : "another player",
                                 view.hand_sizes[seat], others + 1, largest_hand(view.rules)));
  }
  return view;
}

/// Follows the reported moves, and checks each against all that the player knows.
class Replay {
 public:
  explicit Replay(const ReportedPosition& reported)
      : reported_(reported),
        rules_(reported.rules),
        seat_(static_cast<int>(reported.moves.size()) % rules_.players) {
    shown_[seat_] = reported.hand;
  }

  View view() {
    for (std::size_t turn = 0; turn < reported_.moves.size(); ++turn) lay(turn);
    check_starter();
    View view = view_at(reported_.moves.size());
    view.free_passes_left = rules_.free_passes - count_free_passes()[seat_];
    finish(view);
    size_hands(view);
    if (!HiddenHands(view_at(reported_.moves.size())).is_possible()) blame_a_move();
    return view;
  }

 private:
  int seat_at(std::size_t turn) const { return static_cast<int>(turn % rules_.players); }

  [[noreturn]] void refuse(std::size_t turn, const std::string& cause) const {
    throw InputError(fmt::format(
        "move {}, {} by {}: {}", turn + 1, to_string(std::span(&reported_.moves[turn], 1)),
        seat_at(turn) == seat_ ? "you" : fmt::format("seat {}", seat_at(turn) + 1), cause));
  }

  void lay(std::size_t turn) {
    const Move card = reported_.moves[turn];
    if (!card) {
      if (rules_.must_open(table_))
        refuse(turn, why_closed(rules_.starting_card(), rules_, table_));
      return;
    }
    if (table_.contains(*card)) refuse(turn, "it is on the table already");
    if (!rules_.open_cards(table_).contains(*card)) refuse(turn, why_closed(*card, rules_, table_));
    if (seat_at(turn) != seat_ && reported_.hand.contains(*card))
      refuse(turn, "it is in your hand");
    if (seat_at(turn) != 0 && *card == rules_.starting_card()) {
      refuse(turn, "its holder takes the first turn; list every turn from the first, passes too");
    }
    table_ |= *card;
    shown_[seat_at(turn)] |= *card;
  }

  void check_starter() const {
    if (shown_[seat_].contains(rules_.starting_card()) == (seat_ == 0)) return;
    throw InputError(fmt::format(
        "the holder of {} takes the first turn, and {}, but after {} moves it is seat {}'s turn; "
        "list every turn from the first up to yours, passes too",
        to_string(rules_.starting_card()), seat_ == 0 ? "that is not you" : "that is you",
        reported_.moves.size(), seat_ + 1));
  }

  /// The passes that each seat is known to have made by choice.
  Array<int, kMostPlayers> count_free_passes() const {
    Array<int, kMostPlayers> used;
    CardSet table;
    for (std::size_t turn = 0; turn < reported_.moves.size(); ++turn) {
      const CardSet playable = shown_[seat_at(turn)] & rules_.open_cards(table);
      if (reported_.moves[turn]) {
        table |= *reported_.moves[turn];
      } else if (!playable.empty() && ++used[seat_at(turn)] > rules_.free_passes) {
        refuse(turn,
               fmt::format("{} was in that hand and could be played{}", to_string(playable.first()),
                           rules_.free_passes > 0 ? ", with no free pass left" : ""));
      }
    }
    return used;
  }

  /// The others' sizes now, for each player that the deal may have begun with.
  std::set<std::vector<int>> possible_sizes() const {
    const int players = rules_.players;
    std::set<std::vector<int>> possible;
    for (int first = 0; first < players; ++first) {
      const auto dealt = [&](int step) {
        return (kCards + (first + players - step) % players) / players;
      };
      if (dealt(0) != shown_[seat_].size()) continue;
      std::vector<int> sizes;
      for (int step = 1; step < players; ++step) {
        sizes.push_back(dealt(step) - shown_[(seat_ + step) % players].size());
      }
      possible.insert(sizes);
    }
    return possible;
  }

  std::vector<int> implied_sizes() const {
    std::set<std::vector<int>> possible = possible_sizes();
    if (possible.size() > 1) {
      std::erase_if(possible, [](const auto& sizes) { return std::ranges::min(sizes) <= 0; });
    }
    if (possible.size() > 1) {
      throw InputError(fmt::format(
          "{} players get hands of different sizes; give hand_sizes, the cards that the others "
          "have left, in playing order after you",
          rules_.players));
    }
    return possible.empty() ? *possible_sizes().begin() : *possible.begin();
  }

  bool can_be_dealt(int cards) const {
    return cards >= kCards / rules_.players && cards <= largest_hand(rules_);
  }

  void check_dealt(int seat) const {
    if (can_be_dealt(dealt_[seat])) return;
    const int least = kCards / rules_.players;
    throw InputError(fmt::format(
        "{} would have been dealt {} cards, counting those laid, but {} players get {}{} each",
        seat == seat_ ? "you" : fmt::format("seat {}", seat + 1), dealt_[seat], rules_.players,
        least, can_be_dealt(least + 1) ? fmt::format(" or {}", least + 1) : ""));
  }

  void size_hands(View& view) {
    dealt_[seat_] = shown_[seat_].size();
    check_dealt(seat_);
    set_hand_sizes(reported_.hand_sizes.empty() ? implied_sizes() : reported_.hand_sizes, view);
    for (int seat = 0; seat < rules_.players; ++seat) {
      dealt_[seat] = view.hand_sizes[seat] + (shown_[seat] & table_).size();
      check_dealt(seat);
    }
    for (std::size_t turn = 0; turn < reported_.moves.size(); ++turn) {
      if (view_at(turn + 1).hand_sizes[seat_at(turn)] > 0) continue;
      refuse(turn, "that was the last card of the hand, so the game is over");
    }
  }

  /// What the player knew after this many turns.
  View view_at(std::size_t turns) const {
    View view{.rules = rules_,
              .seat = seat_,
              .hand_sizes = dealt_,
              .history = std::span(reported_.moves).first(turns)};
    for (std::size_t turn = 0; turn < turns; ++turn) {
      if (!reported_.moves[turn]) continue;
      view.table |= *reported_.moves[turn];
      --view.hand_sizes[seat_at(turn)];
    }
    view.hand = shown_[seat_] - view.table;
    return view;
  }

  [[noreturn]] void blame_a_move() const {
    std::size_t turn = 0;
    while (HiddenHands(view_at(turn + 1)).is_possible()) ++turn;
    const View view = view_at(turn + 1);
    refuse(turn, fmt::format("after it, the others can't hold {} between them and have moved as "
                             "they did",
                             to_string(rules_.open_cards(view.table) - view.hand)));
  }

  const ReportedPosition& reported_;
  Rules rules_;
  int seat_;
  CardSet table_;
  /// The cards that each seat is known to have been dealt, and how many it was dealt in all.
  Hands shown_;
  Array<int, kMostPlayers> dealt_;
};

/// Why the seat can't play the card, or nothing if it can.
std::string_view objection_to(Card card, int seat, CardSet own_hand, const View& view) {
  if (view.is_out(seat)) return "that seat is out; write pass for each of its turns";
  if (view.table.contains(card)) return "it is on the table already";
  if (!view.rules.open_cards(view.table).contains(card)) return "the table does not accept it yet";
  return seat != view.seat && own_hand.contains(card) ? "it is in your hand" : "";
}

/// The seats that are out lay their cards where they went out. Nothing depends on whose they were,
/// so the first has them all.
void follow_moves(const ReportedPosition& reported, View& view) {
  const Rules rules = view.rules;
  CardSet laid_down = reported.table - view.table;
  for (const Move move : reported.moves) laid_down -= move ? *move : CardSet();
  for (std::size_t turn = 0; turn < reported.moves.size(); ++turn) {
    const auto seat = static_cast<int>(turn % rules.players);
    const Move move = reported.moves[turn];
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("move {}, {} by seat {}: {}", turn + 1,
                                   to_string(std::span(&move, 1)), seat + 1, cause));
    };
    if (move) {
      const std::string_view objection = objection_to(*move, seat, reported.hand, view);
      if (!objection.empty()) refuse(objection);
      view.table |= *move;
    } else if (!view.is_out(seat) && rules.puts_out(++view.passes[seat])) {
      if (seat == view.seat) refuse("it puts you out");
      if (reported.table.empty())
        refuse("it puts that seat out; give table too, to show its cards");
      view.table |= view.laid_down[seat] = std::exchange(laid_down, {});
    }
  }
  if (!laid_down.empty())
    throw InputError(to_string(laid_down.first()) + " is on the table, but no move put it there");
}

/// With laid sevens or a pass limit. The hands' sizes no longer follow from the moves.
View view_of_moves(const ReportedPosition& reported) {
  const Rules rules = reported.rules;
  View view{.rules = rules,
            .seat = static_cast<int>(reported.moves.size()) % rules.players,
            .table = rules.first_table(),
            .history = reported.moves};
  follow_moves(reported, view);
  view.hand = reported.hand - view.table;
  view.free_passes_left = rules.passes_by_choice() - view.passes[view.seat];
  if (!rules.has_pass_limit()) {
    view.free_passes_left = rules.free_passes;
    CardSet dealt = view.hand;
    for_each_turn(view, [&](int seat, Move move, CardSet /*table*/) {
      if (seat == view.seat && move) dealt |= *move;
    });
    for_each_turn(view, [&](int seat, Move move, CardSet table) {
      if (seat == view.seat && !move && !(dealt & rules.open_cards(table)).empty())
        --view.free_passes_left;
    });
  }
  if (view.free_passes_left < 0)
    throw InputError("you passed more often than the rules allow, with a card to play");
  finish(view);

  std::vector<int> even(rules.players - 1);
  const auto is_out = [&](std::size_t other) {
    return view.is_out((view.seat + 1 + static_cast<int>(other)) % rules.players);
  };
  if (std::ranges::count_if(view.passes.items, std::bind_front(&Rules::puts_out, rules)) + 1 ==
      rules.players) {
    throw InputError("all the others are out, so you have won");
  }
  for (int hidden = kCards - (view.table | view.hand).size(), other = 0; hidden > 0;
       other = (other + 1) % (rules.players - 1)) {
    if (is_out(other)) continue;
    ++even[other];
    --hidden;
  }
  const std::vector<int>& sizes = reported.hand_sizes.empty() ? even : reported.hand_sizes;
  set_hand_sizes(sizes, view);
  for (std::size_t other = 0; other < sizes.size(); ++other) {
    if ((sizes[other] == 0) == is_out(other)) continue;
    throw InputError("a hand's size must be 0 if its player is out, and only then");
  }
  if (!LikelyDeals(view, {}).seems_possible())
    throw InputError("the others can't have made these moves with the cards that are hidden");
  return view;
}

}  // namespace

View view_from(const ReportedPosition& reported) {
  if (reported.rules.has_pass_limit() && reported.moves.empty() &&
      !(reported.table - all_sevens()).empty()) {
    throw InputError("under a pass limit it matters who has passed; give moves");
  }
  if (!reported.rules.moves_tell_table()) {
    if (!reported.moves.empty() || (reported.table - all_sevens()).empty())
      return view_of_moves(reported);
    ReportedPosition with_sevens = reported;
    with_sevens.table |= all_sevens();
    with_sevens.hand -= all_sevens();
    return view_of_table(with_sevens);
  }
  if (contains(reported.hand_sizes, 0))
    throw InputError("a player has no cards, so the game is over");
  return reported.table.empty() ? Replay(reported).view() : view_of_table(reported);
}

}  // namespace playout::sevens
