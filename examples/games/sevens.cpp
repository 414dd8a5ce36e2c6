// Sevens, for 4 to 8 players. All the cards are dealt, and whoever holds 2C starts. A seven can
// always be laid, and so can the neighbour of a card on the table. A player who can lay a card
// must, and otherwise passes. The first to run out of cards wins.
//
// The rule `ristiseiska` turns it into Finland's game:
// - Whoever holds 7C starts, and must lay it.
// - In each suit the six follows the seven, and the eight follows the six. Only then are the five
//   and the nine open.
// - A player who can't lay a card is given one by the player before, who chooses it. Nobody gives
//   away their last card.
// - Whoever lays an ace or a king may play again.
//
//   playout game simulate sevens.cpp --strategy random,farthest --rule ristiseiska=false,true
#include <array>
#include <cstdlib>
#include <string>

#include <playout/cards.hpp>
#include <playout/game.hpp>

using namespace playout::game;
using playout::Suit;
using playout::sevens::Card;
using playout::sevens::CardSet;

struct Sevens {
  /// A move is a card's index, to lay it; that index plus kGive, to give it away; or kPass.
  static constexpr int kGive = 64;
  static constexpr int kPass = -1;
  static constexpr CardSet kDeck = CardSet::values(1, 13);

  enum class Step { kLay, kLayAgain, kGiveCard, kOver };

  explicit Sevens(Setup& setup)
      : players(setup.players(4, 8)), ristiseiska(setup.flag("ristiseiska", false)) {}

  void start(Luck& luck) {
    std::array<CardSet, 8> dealt{};
    int starter = 0;
    CardSet deck = kDeck;
    for (int player = 0; !deck.empty(); player = (player + 1) % players) {
      const Card card = draw(deck, luck);
      dealt[player] = dealt[player] | card;
      if (card == Card(Suit::kClubs, ristiseiska ? 7 : 2)) starter = player;
    }
    for (int seat = 0; seat < players; ++seat) hands[seat] = dealt[(starter + seat) % players];
  }

  /// Deals the other hands again. It keeps their sizes, but ignores what passes and given cards
  /// have revealed.
  void hide(int seat, Luck& luck) {
    CardSet unseen = kDeck - table - hands[seat];
    for (int other = 0; other < players; ++other) {
      if (other == seat) continue;
      CardSet hand;
      for (int left = hands[other].size(); left > 0; --left) hand = hand | draw(unseen, luck);
      hands[other] = hand;
    }
  }

  int seat() const { return step == Step::kGiveCard ? player_before() : turn; }

  void moves(Moves& legal) const {
    if (step == Step::kGiveCard) {
      for (const Card card : hands[seat()]) legal.add(kGive + card.index());
    } else if (step != Step::kOver) {
      for (const Card card : hands[turn] & open_cards()) legal.add(card.index());
      if (legal.empty() || step == Step::kLayAgain) legal.add(kPass);
    }
  }

  void play(int move, Luck& /*luck*/) {
    if (move == kPass) {
      const bool is_given = ristiseiska && step == Step::kLay && hands[player_before()].size() > 1;
      step = is_given ? Step::kGiveCard : Step::kLay;
    } else if (step == Step::kGiveCard) {
      move_card(card_of(move), hands[player_before()], hands[turn]);
      step = Step::kLay;
    } else {
      const Card card = card_of(move);
      move_card(card, hands[turn], table);
      const bool is_end = card.value() == 1 || card.value() == 13;
      step = ristiseiska && is_end ? Step::kLayAgain : Step::kLay;
      if (hands[turn].empty()) step = Step::kOver;
    }
    if (step == Step::kLay) turn = (turn + 1) % players;
  }

  int score(int seat) const { return -hands[seat].size(); }

  std::string show(int seat) const {
    std::string text = "Table:";
    for (const Card card : table) text += " " + name(card.index());
    text += "\nCards held:";
    for (int other = 0; other < players; ++other) text += " " + std::to_string(hands[other].size());
    text += "\nHand:";
    for (const Card card : hands[seat]) text += " " + name(card.index());
    return text;
  }

  static std::string name(int move) {
    if (move == kPass) return "pass";
    const Card card = card_of(move);
    return std::string(move >= kGive ? "give " : "") + "A23456789TJQK"[card.value() - 1] +
           "CDHS"[static_cast<int>(card.suit())];
  }

  /// The cards that the table accepts next.
  CardSet open_cards() const {
    const CardSet open = (all(7) | table.one_higher() | table.one_lower()) - table;
    if (!ristiseiska) return open;
    if (table.empty()) return Card(Suit::kClubs, 7);
    const CardSet eights = (table & all(6)).one_higher().one_higher();
    const CardSet fives = (table & all(8)).one_lower().one_lower().one_lower();
    return (open - all(8) - all(5)) | (open & (eights | fives));
  }

  int player_before() const { return (turn + players - 1) % players; }

  static CardSet all(int value) { return CardSet::values(value, value); }
  static Card card_of(int move) { return Card::at(move % kGive); }

  static void move_card(Card card, CardSet& from, CardSet& to) {
    from = from - card;
    to = to | card;
  }

  static Card draw(CardSet& cards, Luck& luck) {
    const Card card = cards.nth(luck.below(cards.size()));
    cards = cards - card;
    return card;
  }

  int players;
  bool ristiseiska;
  std::array<CardSet, 8> hands{};
  CardSet table;
  /// Whose turn it is. It doesn't change while the previous player chooses a card to give.
  int turn = 0;
  Step step = Step::kLay;
};

/// Lays the card that is farthest from its seven, or gives that card away.
struct Farthest {
  static int choose(const Sevens& /*game*/, const Moves& legal, Luck& /*luck*/) {
    const auto distance = [](int move) {
      return move == Sevens::kPass ? -1 : std::abs(Sevens::card_of(move).value() - 7);
    };
    int best = legal[0];
    for (const int move : legal) {
      if (distance(move) > distance(best)) best = move;
    }
    return best;
  }
};

PLAYOUT_GAME(Sevens, Farthest)
