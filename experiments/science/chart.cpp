#include "experiments/science/chart.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "base/lists.hpp"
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
JokerChart::Choices chart_cell(const Hand& hand) {
  std::vector<Choice> choices = solve(hand).choices;
  std::ranges::reverse(choices);
  std::set<std::multiset<int>> outcomes;
  std::vector<std::string> written;
  for (const Choice& choice : choices) {
    const Symbols jokers = choice.jokers;
    const Symbols held = hand.symbols + jokers;
    if (!outcomes.insert({held[kLongest], held[kMiddle], held[kShortest]}).second) continue;
    written.push_back(std::string(jokers[kShortest], 'S') + std::string(jokers[kMiddle], 'M') +
                      std::string(jokers[kLongest], 'L'));
  }
  return written;
}

/// One more of every symbol adds the same to every choice, so only the leads over the shortest
/// matter; and a middle symbol whose lead is at least the number of jokers never needs one.
std::vector<JokerChart::Choices> chart_row(Hand hand, int longest_lead) {
  std::vector<JokerChart::Choices> cells(hand.jokers + 1);
  for (int lead = 0; lead <= std::min(hand.jokers, longest_lead); ++lead) {
    hand.symbols = Symbols().with(kLongest, longest_lead).with(kMiddle, lead);
    cells[lead] = chart_cell(hand);
  }
  return cells;
}

std::string leads_text(JokerChart::Leads leads) {
  if (!leads.most) return fmt::format("{}+", leads.least);
  if (*leads.most == leads.least) return std::to_string(leads.least);
  return fmt::format("{} to {}", leads.least, *leads.most);
}

std::string draw_chart(const JokerChart& chart) {
  std::vector<Column> columns = {counted(chart.jokers, "joker")};
  for (int cell = 0; cell <= chart.jokers; ++cell) {
    columns.emplace_back("M-S = " + leads_text(chart.middle(cell)));
  }
  std::vector<Row> rows;
  for (const auto& [longest, cells] : chart.lines) {
    Row& row = rows.emplace_back(Row{"L-S = " + leads_text(longest)});
    for (const JokerChart::Choices& choices : cells) row.emplace_back(join(choices, " or "));
  }
  return draw_table(columns, rows);
}

}  // namespace

JokerChart chart_jokers(const Hand& rules, int jokers) {
  const Hand hand{.jokers = jokers, .majority = rules.majority, .set_bonus = rules.set_bonus};
  // Once all jokers go to the longest symbol, a longer lead only favours that more.
  const std::vector settled(jokers + 1, JokerChart::Choices{std::string(jokers, 'L')});
  JokerChart chart{jokers};
  for (int lead = 0; chart.lines.empty() || chart.lines.back().cells != settled; ++lead) {
    const std::vector<JokerChart::Choices> cells = chart_row(hand, lead);
    if (chart.lines.empty() || chart.lines.back().cells != cells) {
      chart.lines.push_back({{lead}, cells});
    }
    if (cells != settled) chart.lines.back().longest.most = lead;
  }
  return chart;
}

std::string draw_joker_charts(const Hand& rules, const std::vector<JokerChart>& charts) {
  std::string text = fmt::format(
      "Where the jokers go, a letter each, at {} points a set. L is your longest symbol, M the\n"
      "middle one and S the shortest; L-S and M-S are their leads in cards.\n",
      rules.set_bonus);
  if (rules.majority > 0) text += "With " + counted(rules.majority, "majority card") + ".\n";
  if (rules.masks > 0) text += "Count the masks' copies as cards first.\n";
  if (rules.swaps > 0) text += "This leaves out the swaps, which may change a choice.\n";
  return text + '\n' + join(list_of(charts, draw_chart), "\n");
}

}  // namespace playout
