#include "sim/sevens/lookahead/reported_position.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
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
  // Under a pass limit, the card's neighbour may lie on the table beyond a gap.
  Card missing = inward_from(card);
  while (table.contains(missing) && missing.value() != kSeven) missing = inward_from(missing);
  return to_string(missing) + " is not on the table";
}

int largest_hand(Rules rules) { return (kCards + rules.players - 1) / rules.players; }

int hidden_cards(const View& view) { return kCards - (view.table | view.hand).size(); }

/// Fills in the player's hand, and what the player may do with it.
void set_hand(CardSet hand, View& view) {
  if (hand.empty()) throw InputError("your hand is empty, so the game is over");
  view.hand = hand;
  view.hand_sizes[view.seat] = hand.size();
  view.playable = hand & view.rules.open_cards(view.table);
  view.may_pass =
      view.playable.empty() || (view.free_passes_left > 0 && !view.rules.must_open(view.table));
}

/// The hidden cards, shared as evenly as possible among the opponents who are still in.
std::vector<int> even_sizes(const View& view) {
  const int others = view.rules.players - 1;
  std::vector<int> sizes(others);
  for (int left = hidden_cards(view), other = 0; left > 0; other = (other + 1) % others) {
    if (view.is_out(view.seat_after(other))) continue;
    ++sizes[other];
    --left;
  }
  return sizes;
}

/// Fills in the sizes of the other hands, given in playing order after the player.
void set_hand_sizes(const std::vector<int>& sizes, View& view) {
  const int players = view.rules.players;
  if (std::ssize(sizes) != players - 1) {
    throw InputError(fmt::format("{} hand sizes are given, but there are {} other players",
                                 sizes.size(), players - 1));
  }
  const int total = std::accumulate(sizes.begin(), sizes.end(), 0);
  if (total != hidden_cards(view)) {
    throw InputError(fmt::format("the hand sizes add up to {}, but {} cards are hidden", total,
                                 hidden_cards(view)));
  }
  for (int other = 0; other < players - 1; ++other) {
    const int seat = view.seat_after(other);
    view.hand_sizes[seat] = sizes[other];
    if (view.is_out(seat) && sizes[other] != 0) {
      throw InputError(fmt::format("seat {} is out, so its hand size must be 0", seat + 1));
    }
  }
}

void check_nobody_has_won(const View& view) {
  for (int seat = 0; seat < view.rules.players; ++seat) {
    if (view.hand_sizes[seat] > 0 || view.is_out(seat)) continue;
    throw InputError("a player has no cards, so the game is over");
  }
}

/// For a position whose moves are forgotten.
View view_of_table(const ReportedPosition& reported) {
  const Rules rules = reported.rules;
  if (rules.has_pass_limit())
    throw InputError("under a pass limit it matters who has passed; give moves");
  View view{.rules = rules,
            .table = reported.table | rules.first_table(),
            .free_passes_left = rules.free_passes};
  const CardSet hand = reported.hand - rules.first_table();
  for (const Card card : view.table) {
    if (hand.contains(card)) {
      throw InputError(to_string(card) + " is both in your hand and on the table");
    }
    if (card.value() != kSeven && !view.table.contains(inward_from(card))) {
      throw InputError(fmt::format("{} can't be on the table without {}", to_string(card),
                                   to_string(inward_from(card))));
    }
  }
  if (rules.names_opening() && !view.table.contains(rules.starting_card())) {
    throw InputError(to_string(rules.starting_card()) + " opens the game, but is not on the table");
  }
  set_hand(hand, view);
  set_hand_sizes(reported.hand_sizes.empty() ? even_sizes(view) : reported.hand_sizes, view);
  check_nobody_has_won(view);
  for (int seat = 0; seat < rules.players; ++seat) {
    if (view.hand_sizes[seat] <= largest_hand(rules)) continue;
    throw InputError(fmt::format("{} would hold {} cards, but {} players are dealt {} at most",
                                 seat == view.seat ? "you" : "another player",
                                 view.hand_sizes[seat], rules.players, largest_hand(rules)));
  }
  return view;
}

/// Follows the reported moves under any rules, and checks each against all that the player knows.
///
/// Laid sevens and the hands of those who are out reach the table with no move to show whose they
/// were. Under those rules the moves are not checked against the deal, which says who holds the
/// starting card and how many cards each seat gets.
class Replay {
 public:
  explicit Replay(const ReportedPosition& reported)
      : reported_(reported),
        rules_(reported.rules),
        checks_deal_(rules_.moves_tell_table()),
        view_{.rules = rules_,
              .seat = seat_at(reported.moves.size()),
              .table = rules_.first_table(),
              .history = reported.moves} {
    known_[view_.seat] = reported.hand;
  }

  View view() && {
    follow_moves();
    if (checks_deal_) check_starter();
    view_.free_passes_left =
        rules_.passes_by_choice() -
        (rules_.has_pass_limit() ? view_.passes[view_.seat] : count_free_passes()[view_.seat]);
    set_hand(reported_.hand - view_.table, view_);
    size_hands();
    check_hidden_hands();
    return view_;
  }

 private:
  int seat_at(std::size_t turn) const { return static_cast<int>(turn % rules_.players); }

  std::string name_of(int seat) const {
    return seat == view_.seat ? "you" : fmt::format("seat {}", seat + 1);
  }

  [[noreturn]] void refuse(std::size_t turn, const std::string& cause) const {
    throw InputError(fmt::format("move {}, {} by {}: {}", turn + 1,
                                 to_string(view_.history.subspan(turn, 1)), name_of(seat_at(turn)),
                                 cause));
  }

  void follow_moves() {
    laid_down_ = reported_.table - view_.table;
    for (const Move move : view_.history) laid_down_ -= move ? *move : CardSet();
    for (std::size_t turn = 0; turn < view_.history.size(); ++turn) {
      const Move move = view_.history[turn];
      move ? lay(turn, *move) : pass(turn);
    }
    if (!laid_down_.empty()) {
      throw InputError(to_string(laid_down_.first()) +
                       " is on the table, but no move put it there");
    }
    if (view_.is_out(0) && !(view_.table | reported_.hand).contains(rules_.starting_card())) {
      throw InputError(fmt::format("seat 1 held {} and is out, so that card must be on the table",
                                   to_string(rules_.starting_card())));
    }
    const auto is_out = [&](int passes) { return rules_.puts_out(passes); };
    if (std::ranges::count_if(view_.passes.items, is_out) == rules_.players - 1) {
      throw InputError("all the others are out, so you have won");
    }
  }

  void lay(std::size_t turn, Card card) {
    const int seat = seat_at(turn);
    if (view_.is_out(seat)) refuse(turn, "that seat is out; write pass for each of its turns");
    if (view_.table.contains(card)) refuse(turn, "it is on the table already");
    if (!rules_.open_cards(view_.table).contains(card))
      refuse(turn, why_closed(card, rules_, view_.table));
    if (seat != view_.seat && reported_.hand.contains(card)) refuse(turn, "it is in your hand");
    if (checks_deal_ && seat != 0 && card == rules_.starting_card()) {
      refuse(turn, "its holder takes the first turn; list every turn from the first, passes too");
    }
    view_.table |= card;
    known_[seat] |= card;
  }

  void pass(std::size_t turn) {
    const int seat = seat_at(turn);
    if (checks_deal_) {
      if (!rules_.must_open(view_.table)) return;
      refuse(turn, why_closed(rules_.starting_card(), rules_, view_.table));
    }
    if (view_.is_out(seat) || !rules_.puts_out(++view_.passes[seat])) return;
    if (seat == view_.seat) refuse(turn, "it puts you out");
    if (reported_.table.empty())
      refuse(turn, "it puts that seat out; give table too, to show its cards");
    // The report doesn't say whose each of these cards was, so the first seat to go out lays them
    // all.
    view_.table |= view_.laid_down[seat] = std::exchange(laid_down_, {});
  }

  void check_starter() const {
    if (known_[view_.seat].contains(rules_.starting_card()) == (view_.seat == 0)) return;
    throw InputError(fmt::format(
        "the holder of {} takes the first turn, and {}, but after {} moves it is seat {}'s turn; "
        "list every turn from the first up to yours, passes too",
        to_string(rules_.starting_card()), view_.seat == 0 ? "that is not you" : "that is you",
        view_.history.size(), view_.seat + 1));
  }

  /// The passes that each seat is known to have made by choice. Not for a pass limit.
  Array<int, kMostPlayers> count_free_passes() const {
    Array<int, kMostPlayers> used;
    CardSet table = rules_.first_table();
    for (std::size_t turn = 0; turn < view_.history.size(); ++turn) {
      const CardSet playable = known_[seat_at(turn)] & rules_.open_cards(table);
      if (view_.history[turn]) {
        table |= *view_.history[turn];
      } else if (!playable.empty() && ++used[seat_at(turn)] > rules_.free_passes) {
        refuse(turn,
               fmt::format("{} was in that hand and could be played{}", to_string(playable.first()),
                           rules_.free_passes > 0 ? ", with no free pass left" : ""));
      }
    }
    return used;
  }

  /// The others' hand sizes now, for each player that the deal may have begun with.
  std::set<std::vector<int>> possible_sizes() const {
    const int players = rules_.players;
    std::set<std::vector<int>> possible;
    for (int first = 0; first < players; ++first) {
      const auto dealt = [&](int step) {
        return (kCards + (first + players - step) % players) / players;
      };
      if (dealt(0) != known_[view_.seat].size()) continue;
      std::vector<int> sizes;
      for (int step = 1; step < players; ++step) {
        sizes.push_back(dealt(step) - known_[view_.seat_after(step - 1)].size());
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

  void check_dealt(int seat) const {
    const int dealt = view_.hand_sizes[seat] + (known_[seat] & view_.table).size();
    const int least = kCards / rules_.players;
    const int most = largest_hand(rules_);
    if (least <= dealt && dealt <= most) return;
    throw InputError(fmt::format(
        "{} would have been dealt {} cards, counting those laid, but {} players get {}{} each",
        name_of(seat), dealt, rules_.players, least,
        most > least ? fmt::format(" or {}", most) : ""));
  }

  void size_hands() {
    if (checks_deal_) check_dealt(view_.seat);
    std::vector<int> sizes = reported_.hand_sizes;
    if (sizes.empty()) sizes = checks_deal_ ? implied_sizes() : even_sizes(view_);
    set_hand_sizes(sizes, view_);
    if (checks_deal_) {
      for (int seat = 0; seat < rules_.players; ++seat) check_dealt(seat);
      for (std::size_t turn = 0; turn < view_.history.size(); ++turn) {
        if (view_after(turn).hand_sizes[seat_at(turn)] > 0) continue;
        refuse(turn, "that was the last card of the hand, so the game is over");
      }
    }
    check_nobody_has_won(view_);
  }

  /// What the player knew just after this turn, with the later moves taken back.
  View view_after(std::size_t turn) const {
    View view = view_;
    view.history = view_.history.first(turn + 1);
    for (std::size_t later = turn + 1; later < view_.history.size(); ++later) {
      if (!view_.history[later]) continue;
      view.table -= *view_.history[later];
      ++view.hand_sizes[seat_at(later)];
    }
    view.hand = known_[view.seat] - view.table;
    return view;
  }

  /// Some deal of the hidden cards must make every move legal. Only HiddenHands can tell exactly,
  /// and so name the move at fault.
  void check_hidden_hands() const {
    if (!checks_deal_) {
      if (LikelyDeals(view_, {}).seems_possible()) return;
      throw InputError("the others can't have made these moves with the cards that are hidden");
    }
    if (HiddenHands(view_).is_possible()) return;
    std::size_t turn = 0;
    while (HiddenHands(view_after(turn)).is_possible()) ++turn;
    const View view = view_after(turn);
    refuse(turn, fmt::format("after it, the others can't hold {} between them and have moved as "
                             "they did",
                             to_string(rules_.open_cards(view.table) - view.hand)));
  }

  const ReportedPosition& reported_;
  Rules rules_;
  bool checks_deal_;
  View view_;
  /// The cards that each seat is known to have been dealt.
  Hands known_;
  /// The cards of the reported table that no move lays, until a seat goes out and lays them.
  CardSet laid_down_;
};

}  // namespace

View view_from(const ReportedPosition& reported) {
  const bool has_only_table =
      reported.rules.moves_tell_table()
          ? !reported.table.empty()
          : reported.moves.empty() && !(reported.table - all_sevens()).empty();
  return has_only_table ? view_of_table(reported) : Replay(reported).view();
}

}  // namespace playout::sevens
