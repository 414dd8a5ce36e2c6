#include "experiments/science/chart.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/table/text_table.hpp"
#include "solvers/science/score.hpp"

namespace playout {
namespace {

using science::Choice;
using science::Hand;
using science::Symbol;
using science::Symbols;

// The chart's hands are sorted, and these three stand for their ranks.
constexpr Symbol kLongest = Symbol::kTablet;
constexpr Symbol kShortest = Symbol::kGear;
constexpr Symbol kMiddle = Symbol::kCompass;

/// Choices that differ only between symbols of equal length are written once.
std::string chart_cell(const Hand& hand) {
  std::vector<Choice> choices = solve(hand).choices;
  std::ranges::reverse(choices);
  std::set<std::multiset<int>> outcomes;
  std::vector<std::string> written;
  for (const auto& [jokers, masks] : choices) {
    const Symbols held = hand.symbols + jokers;
    if (!outcomes.insert({held[kLongest], held[kMiddle], held[kShortest]}).second) continue;
    written.push_back(std::string(jokers[kShortest], 'S') + std::string(jokers[kMiddle], 'M') +
                      std::string(jokers[kLongest], 'L'));
  }
  return join(written, " or ");
}

/// One more of every symbol adds the same to every choice, so only the leads over the shortest
/// matter; and a middle symbol whose lead is at least the number of jokers never needs one.
std::vector<std::string> chart_row(Hand hand, int longest_lead) {
  std::vector<std::string> cells(hand.jokers + 1);
  for (int lead = 0; lead <= std::min(hand.jokers, longest_lead); ++lead) {
    hand.symbols = Symbols().with(kLongest, longest_lead).with(kMiddle, lead);
    cells[lead] = chart_cell(hand);
  }
  return cells;
}

std::string draw_chart(const Hand& hand) {
  std::vector<Column> columns = {counted(hand.jokers, "joker")};
  for (int lead = 0; lead <= hand.jokers; ++lead) {
    columns.emplace_back(fmt::format("M-S = {}{}", lead, lead == hand.jokers ? "+" : ""));
  }
  // Once all jokers go to the longest symbol, a longer lead only favours that more.
  const std::vector<std::string> settled(hand.jokers + 1, std::string(hand.jokers, 'L'));
  std::vector<Row> rows;
  for (int first = 0, last = 0;; first = ++last) {
    const std::vector<std::string> cells = chart_row(hand, first);
    while (cells != settled && chart_row(hand, last + 1) == cells) ++last;
    std::string leads = fmt::format("L-S = {}{}", first, cells == settled ? "+" : "");
    if (last > first) leads += fmt::format(" to {}", last);
    Row& row = rows.emplace_back(cells.begin(), cells.end());
    row.insert(row.begin(), leads);
    if (cells == settled) return draw_table(columns, rows);
  }
}

std::string describe(const Hand& hand) {
  std::vector<std::string> parts;
  if (hand.symbols.total() > 0) parts.push_back(to_string(hand.symbols));
  if (hand.jokers > 0) parts.push_back(counted(hand.jokers, "joker"));
  if (hand.masks > 0) parts.push_back(counted(hand.masks, "mask"));
  if (hand.majority > 0) parts.push_back(counted(hand.majority, "majority card"));
  return parts.empty() ? "No cards" : join(parts, ", ");
}

std::string describe(const Hand& hand, const Choice& choice) {
  std::vector<std::string> parts;
  if (hand.jokers > 0) parts.push_back("jokers as " + to_string(choice.jokers));
  if (hand.masks > 0) parts.push_back("masks copy " + to_string(choice.masks));
  if (hand.majority > 0) {
    const Symbol longest = (hand.symbols + choice.jokers + choice.masks).longest();
    parts.push_back("majority adds " + to_string(Symbols().with(longest, hand.majority)));
  }
  return join(parts, "; ");
}

}  // namespace

std::string draw_joker_chart(const Hand& rules, int fewest, int most) {
  std::string chart = fmt::format(
      "Where the jokers go, a letter each, at {} points a set. L is your longest symbol, M the\n"
      "middle one and S the shortest; L-S and M-S are their leads in cards.\n",
      rules.set_bonus);
  if (rules.majority > 0) chart += "With " + counted(rules.majority, "majority card") + ".\n";
  if (rules.masks > 0) chart += "Count the masks' copies as cards first.\n";
  for (int jokers = fewest; jokers <= most; ++jokers) {
    chart += '\n';
    chart +=
        draw_chart({.jokers = jokers, .majority = rules.majority, .set_bonus = rules.set_bonus});
  }
  return chart;
}

std::string explain_score(const Hand& hand) {
  const science::Solution best = solve(hand);
  std::string text = fmt::format("{}: {}\n", describe(hand), counted(best.score, "point"));
  for (const Choice& choice : best.choices) {
    const std::string use = describe(hand, choice);
    const char* const rank = &choice == best.choices.data() ? "Best" : "As good";
    if (!use.empty()) text += fmt::format("\n{}: {}\n", rank, use);

    const auto add_line = [&](const std::string& what, int count, int each) {
      text += fmt::format("  {:<14}{:>4} x {:<4}= {:>3}\n", what, count, each, count * each);
    };
    const Symbols held = final_symbols(hand, choice);
    for (const Symbol symbol : science::kSymbols) {
      const int count = held[symbol];
      add_line(fmt::format("{} {}", count, name(symbol, count)), count, count);
    }
    add_line(counted(held.sets(), "set"), held.sets(), hand.set_bonus);
  }
  return text;
}

}  // namespace playout
