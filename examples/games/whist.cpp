// One deal of whist. Seats 1 and 3 play against seats 2 and 4, with 13 cards each. The dealer, in
// seat 4, shows the last card, whose suit is trumps. Seat 1 leads to the first trick, and the
// others must follow suit if they can. The highest trump takes the trick, or else the highest card
// of the suit led; aces are high. The taker leads next. The side with seven tricks or more wins.
//
//   playout game simulate whist.cpp --strategy random,thrifty,mcts:iterations=100 --games 2000
#include <array>
#include <string>

#include <playout/cards.hpp>
#include <playout/game.hpp>

using namespace playout::game;
using playout::sevens::Card;
using playout::sevens::CardSet;

/// A move is a card's index.
struct Whist {
  static constexpr int kSeats = 4;
  static constexpr CardSet kDeck = CardSet::values(2, 14);

  explicit Whist(Setup& setup) { setup.players(kSeats, kSeats); }

  void start(Luck& luck) {
    CardSet deck = kDeck;
    for (int dealt = 0; !deck.empty(); ++dealt) {
      shown = draw(deck, luck);
      hands[dealt % kSeats] = hands[dealt % kSeats] | shown;
    }
  }

  /// Deals the other hands again, in a way that fits all that the seat has seen: the dealer keeps
  /// the card that was shown, and nobody gets a suit that they have failed to follow.
  void hide(int seat, Luck& luck) {
    CardSet unseen;
    Gaps gaps{};
    for (int other = 0; other < kSeats; ++other) {
      if (other == seat) continue;
      const CardSet secret = hands[other] - shown;
      unseen = unseen | secret;
      gaps[other] = secret.size();
      hands[other] = hands[other] - secret;
    }
    while (!unseen.empty()) {
      const Card card = draw(unseen, luck);
      for (;;) {
        const int holder = owner_of_gap(gaps, luck.below(unseen.size() + 1));
        --gaps[holder];
        if (!lacks[holder].contains(card) && can_fill(gaps, unseen)) {
          hands[holder] = hands[holder] | card;
          break;
        }
        ++gaps[holder];
      }
    }
  }

  int seat() const { return (leader + played) % kSeats; }

  void moves(Moves& legal) const {
    const CardSet hand = hands[seat()];
    const CardSet following = hand & suit_led();
    for (const Card card : following.empty() ? hand : following) legal.add(card.index());
  }

  void play(int move, Luck& /*luck*/) {
    const Card card = Card::at(move);
    const int player = seat();
    hands[player] = hands[player] - card;
    if (!suit_led().contains(card)) lacks[player] = lacks[player] | suit_led();
    if (would_take(card)) taker = player;
    trick[player] = move;
    if (++played == kSeats) {
      ++tricks[taker % 2];
      leader = taker;
      played = 0;
    }
  }

  int score(int seat) const { return tricks[seat % 2]; }
  bool won(int seat) const { return score(seat) >= 7; }

  std::string show(int seat) const {
    std::string text = "The dealer showed " + name(shown.index()) + ". Your side has " +
                       std::to_string(score(seat)) + " tricks, and the other has " +
                       std::to_string(score(seat + 1)) + ".\nTrick:";
    for (int i = 0; i < played; ++i) text += " " + name(trick[(leader + i) % kSeats]);
    text += "\nHand:";
    for (const Card card : hands[seat]) text += " " + name(card.index());
    return text;
  }

  static std::string name(int move) {
    const Card card = Card::at(move);
    return {"23456789TJQKA"[card.value() - 2], "CDHS"[static_cast<int>(card.suit())]};
  }

  bool is_trump(Card card) const { return card.suit() == shown.suit(); }

  /// Empty until a card has been led.
  CardSet suit_led() const {
    return played == 0 ? CardSet() : CardSet::of(Card::at(trick[leader]).suit());
  }

  /// Whether the card beats all that are in the trick so far.
  bool would_take(Card card) const {
    if (played == 0) return true;
    const Card best = Card::at(trick[taker]);
    return card.suit() == best.suit() ? card > best : is_trump(card);
  }

  static Card draw(CardSet& cards, Luck& luck) {
    const Card card = cards.nth(luck.below(cards.size()));
    cards = cards - card;
    return card;
  }

  /// How many cards each hand still needs.
  using Gaps = std::array<int, kSeats>;

  static int owner_of_gap(const Gaps& gaps, int gap) {
    int seat = 0;
    while (gap >= gaps[seat]) gap -= gaps[seat++];
    return seat;
  }

  /// Whether `cards` can fill all the gaps. By Hall's marriage theorem they can, unless some group
  /// of seats needs more cards than it is allowed to hold. This check means that `hide` never has
  /// to start again.
  bool can_fill(const Gaps& gaps, CardSet cards) const {
    for (int group = 1; group < 1 << kSeats; ++group) {
      int needed = 0;
      CardSet allowed;
      for (int seat = 0; seat < kSeats; ++seat) {
        if ((group >> seat & 1) == 0) continue;
        needed += gaps[seat];
        allowed = allowed | (cards - lacks[seat]);
      }
      if (needed > allowed.size()) return false;
    }
    return true;
  }

  std::array<CardSet, kSeats> hands{};
  /// For each seat, the suits that it has failed to follow.
  std::array<CardSet, kSeats> lacks{};
  Card shown = kDeck.first();
  /// The tricks that each side has taken.
  std::array<int, 2> tricks{};

  /// Each seat's card in this trick. Only the first `played` seats, starting with the leader, have
  /// played one.
  std::array<int, kSeats> trick{};
  int played = 0;
  int leader = 0;
  /// The seat whose card is winning the trick so far.
  int taker = 0;
};

/// Leads its highest card. Otherwise it beats the other side as cheaply as it can, and if it can't,
/// or its partner is taking the trick, it throws its cheapest card.
struct Thrifty {
  static int choose(const Whist& game, const Moves& legal, Luck& /*luck*/) {
    const auto cost = [&](int move) {
      const Card card = Card::at(move);
      if (game.played == 0) return -card.value();
      const bool is_needed = game.taker % 2 != game.seat() % 2 && game.would_take(card);
      return card.value() + (game.is_trump(card) ? 20 : 0) - (is_needed ? 100 : 0);
    };
    int best = legal[0];
    for (const int move : legal) {
      if (cost(move) < cost(best)) best = move;
    }
    return best;
  }
};

PLAYOUT_GAME(Whist, Thrifty)
