#include "experiments/sevens/screen.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/display_width.hpp"
#include "base/text.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

std::string in_suit_colour(const std::string& text, Suit suit, bool uses_colour) {
  const bool is_red = suit == Suit::kDiamonds || suit == Suit::kHearts;
  return uses_colour && is_red ? "\x1b[31m" + text + "\x1b[0m" : text;
}

/// The `playable` cards are in brackets.
std::string draw_hand(const std::string& heading, sevens::CardSet hand, sevens::CardSet playable,
                      bool uses_colour) {
  constexpr int kCardsOnLine = 13;
  std::string text = heading;
  int drawn = 0;
  for (const sevens::Card card : hand) {
    if (drawn++ == kCardsOnLine) text += "\n" + std::string(heading.size(), ' ');
    std::string name = to_string(card);
    if (playable.contains(card))
      name = uses_colour ? fmt::format("\x1b[1m[{}]\x1b[0m", name) : fmt::format("[{}]", name);
    text += " " + in_suit_colour(name, card.suit(), uses_colour);
  }
  return text + "\n";
}

}  // namespace

std::string draw_suits(sevens::CardSet table, sevens::Rules rules, bool uses_colour) {
  constexpr std::array kNames = {"Clubs", "Diamonds", "Hearts", "Spades"};
  std::string text;
  for (const Suit suit : {Suit::kClubs, Suit::kDiamonds, Suit::kHearts, Suit::kSpades}) {
    std::string line = fmt::format("  {:<8}", kNames.at(static_cast<std::size_t>(suit)));
    for (const sevens::Card card : rules.deck() & sevens::CardSet::of(suit))
      line += fmt::format("{:>4}", table.contains(card) ? to_string(card) : ".");
    text += in_suit_colour(line, suit, uses_colour) + "\n";
  }
  return text;
}

void SevensScreen::play(sevens::Move move) {
  last_moves_.at(game_.seat()) = move ? "played " + to_string(*move) : "passed";
  history_.push_back(move);
  move ? game_.play(*move) : game_.pass();
}

std::string SevensScreen::draw() const {
  const int me = setup_.my_seat;
  std::string text =
      (game_.is_over() ? "The end\n" : fmt::format("Turn {}\n", history_.size() + 1)) +
      draw_suits(game_.table(), game_.rules(), uses_colour_) + draw_others();
  if (game_.cards_held(me) > 0) {
    text += draw_hand(
        setup_.is_watched ? fmt::format("Seat {}:", me + 1) : "Your hand:", game_.hand(me),
        game_.is_over() ? sevens::CardSet() : game_.playable(), uses_colour_);
  }
  if (!game_.is_over() && (game_.rules().has_pass_limit() || game_.rules().free_passes > 0))
    text += fmt::format("Passes left: {}\n", game_.free_passes_left());
  return text;
}

/// In playing order after `my_seat`.
std::string SevensScreen::draw_others() const {
  const int players = game_.rules().players;
  std::size_t width = 0;
  for (int seat = 0; seat < players; ++seat)
    width = std::max(width, display_width(setup_.player_name(seat)));
  std::string text;
  for (int step = 1; step < players; ++step) {
    const int seat = (setup_.my_seat + step) % players;
    std::vector<std::string> facts = {counted(game_.cards_held(seat), "card")};
    if (game_.rules().has_pass_limit()) {
      facts.push_back(fmt::format("{}/{} passes", game_.passes(seat), game_.rules().pass_limit));
    }
    if (!last_moves_.at(seat).empty()) facts.push_back(last_moves_.at(seat));
    const std::string name = setup_.player_name(seat);
    text += fmt::format("  {}{:{}}{}\n", name, "", width - display_width(name) + 2,
                        game_.is_out(seat) ? "is out" : join(facts, ", "));
  }
  return text;
}

}  // namespace playout
